import * as check from "../../base/check.js";
import { SPEC } from "../../base/internal.js";
import { Monitor, type WorkOptions } from "../../base/monitor.js";
import type { ActionOrPair } from "../../base/vocabulary.js";
import { Agent, seatIn } from "../../run/agent.js";
import { playJob } from "../../run/job.js";
import { episodesOf } from "../../run/options.js";
import { loadAgents, recordingsOf, runProbe } from "../../run/probe.js";
import type { Recording } from "../../run/specs.js";
import { stateText } from "../../run/state-text.js";
import { type TestedAlternative, type TestedAnswer, testableAgent } from "../../run/tested.js";
import { checkKitchen, type Kitchen } from "./kitchen.js";
import type { KitchenState, KitchenStateInput, Position } from "./state.js";

/** What `testWhyNot` takes. */
export interface TestWhyNotOptions extends Omit<WorkOptions, "workers"> {
  readonly env: Kitchen;
  /** One of the package's: loaded, trained, a surrogate or an ONNX model. */
  readonly agent: Agent;
  /** Default 0. */
  readonly player?: number | undefined;
  /** Who plays beside it in the 50 episodes that show which kitchens it meets. By default, itself. */
  readonly partner?: Agent | undefined;
  /** Of those episodes. Default 0. */
  readonly seed?: number | undefined;
  /** Default 3. */
  readonly maxEdits?: number | undefined;
  /** The most kitchens to try for each number of edits. Default 300,000, or 10,000 for ONNX. */
  readonly maxTrials?: number | undefined;
  /** Whether to move or turn the cook itself if nothing else makes sense. Default true. */
  readonly moveCook?: boolean | undefined;
  /** The most alternatives to give. Default 5. */
  readonly limit?: number | undefined;
}

/** One thing that is different in the edited kitchen. */
export interface KitchenEdit {
  readonly kind: "held" | "pot" | "counter" | "place";
  /** Whose hands or place it is; null for a pot or counter. */
  readonly player: number | null;
  /** Where to look in each of the two kitchens. */
  readonly actualCell: Position;
  readonly editedCell: Position;
  /** What follows "if": `my partner were holding a dish`. */
  readonly text: string;
}

/** A kitchen in which the action is the agent's most probable one. */
export interface Counterfactual extends TestedAlternative<KitchenEdit, KitchenState> {
  /** False if the action would leave that kitchen as staying would, while the other cooks stay. */
  readonly hasEffect: boolean;
  /** True if it took the last resort of moving or turning the cook itself. */
  readonly movesCook: boolean;
}

/** What `testWhyNot` returns. The most convincing alternative comes first. */
export type TestedWhyNot = TestedAnswer<Counterfactual>;

/**
 * "Why didn't you do this here?", put to the agent itself: a few legal edits of the kitchen that
 * make the action its most probable one, if possible with an effect, in a familiar kitchen and by a
 * clear majority. It works in slices on the calling thread.
 */
export async function testWhyNot(
  action: ActionOrPair,
  state: KitchenStateInput,
  options: TestWhyNotOptions,
): Promise<TestedWhyNot> {
  const env = checkKitchen("env", check.object("options", options).env);
  const seat = seatIn(env, testableAgent(options.agent), "agent");
  const spec = {
    env: env[SPEC],
    agent: seat.spec,
    state: stateText(state),
    action: check.action("action", action),
    player: check.player(options.player ?? 0),
  };
  const monitor = new Monitor(options);
  const [{ whyNot }, recordings] = await Promise.all([loadAgents(), experienceOf(options)]);
  const { agent, partner = agent } = options;
  const experience = { recordings, isSelfPlay: partner === agent && env.players > 1 };
  const start = () => whyNot({ ...spec, experience }, options);
  return withPast(await runProbe(start, seat, monitor), state);
}

/** In steps. A longer horizon would only make the first question wait. */
const LONGEST_EXPERIENCE = 400;

/** The package's agents never change, so each keeps its latest episodes beside each partner. */
const latest = new WeakMap<Agent, WeakMap<Agent, { key: string; recordings: Recording[] }>>();

async function experienceOf(options: TestWhyNotOptions): Promise<Recording[]> {
  const { env, agent, player = 0, seed = 0, signal } = options;
  const partner = check.instance(
    "partner",
    options.partner ?? agent,
    Agent,
    "one of the package's agents",
  );
  const agents = Array.from({ length: env.players }, (_, at) => (at === player ? agent : partner));
  const job = playJob({ env, agents }, episodesOf({ seed }, "probe"));
  const horizon = Math.min(env.horizon, LONGEST_EXPERIENCE);
  const shortened = { ...job.env, options: { ...Object(job.env.options), horizon } };
  const key = JSON.stringify([shortened, seed, partner === agent || player]);
  const byPartner = latest.get(agent) ?? new WeakMap();
  const known = byPartner.get(partner);
  if (known?.key === key) return known.recordings;

  const monitor = new Monitor({ signal, workers: 0 });
  const recordings = await recordingsOf({ ...job, env: shortened }, monitor);
  latest.set(agent, byPartner.set(partner, { key, recordings }));
  return recordings;
}

/** The engine writes Overcooked-AI's form, which lacks this field, but a surrogate may read it. */
function withPast(answer: TestedWhyNot, actual: KitchenStateInput): TestedWhyNot {
  if (typeof actual === "string" || !actual.previous_actions) return answer;
  const past = { previous_actions: [...actual.previous_actions] };
  const alternatives = answer.alternatives.map((it) => ({
    ...it,
    state: { ...it.state, ...past },
  }));
  return { ...answer, alternatives };
}
