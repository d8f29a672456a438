import type { WorkOptions } from "../../base/monitor.js";
import type { Vocabulary } from "../../base/vocabulary.js";
import type { Fidelity } from "../../core/evaluate.js";
import type { PolicyGraph } from "../../core/graph.js";
import type { Episode } from "../../ui/frames.js";
import type { EnvDiscretizer, ShownEnv } from "../../ui/shown-env.js";
import { ROUNDS_ON_A_PAGE } from "../../ui/stand-ins.js";
import { wholeNumber } from "../attributes.js";

/** The agent or person that a demo's attributes ask for. */
export interface Subject {
  readonly title: string;
  readonly shown: ShownEnv;
  /** Predicates that are found among numbers need none. */
  readonly discretizer: EnvDiscretizer | undefined;
  readonly actions: Vocabulary["actions"];
  readonly player: number;
  readonly episode: Episode;
  fit(options: WorkOptions): Promise<PolicyGraph>;
  /** Where the graph may well be a poor one, so that the demo has to try it. */
  evaluate?(graph: PolicyGraph, signal: AbortSignal): Promise<Fidelity>;
}

/** The option `learn`, for the attribute `states`. */
export function learningOf(element: Element, isFound: boolean) {
  const maxStates = wholeNumber(element, "states");
  if (maxStates !== undefined && !(isFound && maxStates >= 2 && maxStates <= 256)) {
    const expected = isFound ? "a number from 2 to 256" : 'it only with predicates="found"';
    throw new RangeError(`states is "${maxStates}"; expected ${expected}`);
  }
  return isFound && { maxStates, rounds: ROUNDS_ON_A_PAGE };
}
