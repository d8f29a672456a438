import * as check from "../../base/check.js";
import { Owned } from "../../base/engine.js";
import { SPEC } from "../../base/internal.js";
import { Monitor, type WorkOptions } from "../../base/monitor.js";
import type { ActionOrPair } from "../../base/vocabulary.js";
import { type Agent, seatIn } from "../../run/agent.js";
import { runSearch, type TestedAnswer, testableAgent } from "../../run/search.js";
import { stateText } from "../../run/state-text.js";
import { checkKitchen, type Kitchen } from "./kitchen.js";
import type { KitchenState, KitchenStateInput, Position } from "./state.js";

/** What `testWhyNot` takes. */
export interface TestWhyNotOptions extends Omit<WorkOptions, "workers"> {
  readonly env: Kitchen;
  /** One of the package's: loaded, trained, a surrogate or an ONNX model. */
  readonly agent: Agent;
  /** Default 0. */
  readonly player?: number | undefined;
  /** Default 3. */
  readonly maxEdits?: number | undefined;
  /** The most kitchens to try for each number of edits. Default 300,000, or 10,000 for ONNX. */
  readonly maxTrials?: number | undefined;
  /** Whether to move or turn the cook itself if nothing else is enough. Default true. */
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
export interface Counterfactual {
  readonly edits: readonly KitchenEdit[];
  readonly state: KitchenState;
  /** The agent's own, there: of the action, and of each action by index. */
  readonly probability: number;
  readonly probabilities: readonly number[];
  /** True if it took the last resort of moving or turning the cook itself. */
  readonly movesCook: boolean;
}

/** What `testWhyNot` returns. The most convincing alternative comes first. */
export type TestedWhyNot = TestedAnswer<Counterfactual>;

/**
 * "Why didn't you do this here?", put to the agent itself: the smallest legal edits of the kitchen
 * that make the action its most probable one. It works in slices on the calling thread.
 */
export async function testWhyNot(
  action: ActionOrPair,
  state: KitchenStateInput,
  options: TestWhyNotOptions,
): Promise<TestedWhyNot> {
  const env = checkKitchen("env", check.object("options", options).env);
  const seat = seatIn(env, testableAgent(options.agent), "agent");
  const [text, name] = [stateText(state), check.action("action", action)];
  const [player, monitor] = [check.player(options.player ?? 0), new Monitor(options)];
  const search = new Owned(
    "search",
    (engine) =>
      new engine.CounterfactualHandle(env[SPEC].options, seat.spec, text, player, name, options),
  );
  return withPast(await runSearch(search, seat, monitor), state);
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
