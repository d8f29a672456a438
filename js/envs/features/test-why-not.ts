import * as check from "../../base/check.js";
import { SPEC } from "../../base/internal.js";
import { Monitor, type WorkOptions } from "../../base/monitor.js";
import type { ActionInput } from "../../base/vocabulary.js";
import { type Agent, seatIn } from "../../run/agent.js";
import { runProbe } from "../../run/probe.js";
import { stateText } from "../../run/state-text.js";
import { type TestedAlternative, type TestedAnswer, testableAgent } from "../../run/tested.js";
import { callEnvs } from "./bindings.js";
import { checkFeatureEnv, type FeatureEnv } from "./env.js";
import { surveyOf } from "./survey.js";
import type { FeatureState, FeatureStateInput } from "./types.js";

/** What `testWhyNot` takes. */
export interface TestWhyNotOptions extends WorkOptions {
  readonly env: FeatureEnv;
  /** One of the package's: loaded, trained, a surrogate or an ONNX model. */
  readonly agent: Agent;
  /** Of the 50 episodes that show which situations occur. Default 0. */
  readonly seed?: number | undefined;
  /** 1 or 2, the default. */
  readonly maxEdits?: number | undefined;
  /** The most alternatives to give. Default 5. */
  readonly limit?: number | undefined;
}

/** One feature that is different in the edited state. */
export interface FeatureEdit {
  readonly feature: string;
  readonly from: number;
  readonly to: number;
  /** What follows "if": `my tilt were 0.12 rad instead of 0.05`. */
  readonly text: string;
}

/** A state in which the action is the agent's most probable one. */
export interface Counterfactual extends TestedAlternative<FeatureEdit, FeatureState> {}

/** What `testWhyNot` returns. Of equally sensible changes, the smallest comes first. */
export type TestedWhyNot = TestedAnswer<Counterfactual>;

/**
 * "Why didn't you do this here?", put to the agent itself: a small change of one or two features
 * that makes the action its first choice, if possible by a clear majority and in a familiar situation.
 */
export async function testWhyNot(
  action: ActionInput,
  state: FeatureStateInput,
  options: TestWhyNotOptions,
): Promise<TestedWhyNot> {
  const env = checkFeatureEnv("env", check.object("options", options).env);
  const agent = testableAgent(options.agent);
  const [seat, monitor] = [seatIn(env, agent, "agent"), new Monitor(options)];
  const spec = {
    env: env[SPEC],
    agent: seat.spec,
    player: 0,
    state: stateText(state),
    action: check.action("action", action),
  };
  const experience = await surveyOf({ ...options, agents: [agent] });
  const start = () => callEnvs((envs) => envs.whyNot({ ...spec, experience }, options));
  return runProbe(start, seat, monitor);
}
