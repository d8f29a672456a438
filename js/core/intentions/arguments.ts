// Desires, thresholds and episodes on their way into the engine.

import * as check from "../../base/check.js";
import { stateTerms } from "../../base/state-terms.js";
import type { StateInput } from "../../base/vocabulary.js";
import { discretizerSpec } from "../../envs/overcooked/discretizer.js";
import type { GraphHandle, SequenceHandle } from "../../generated/policygraph.js";
import type { Desire, Desires, IntentionOptions, SeatOptions, SequenceStep } from "./types.js";

const MAX_DESIRES = 256;
const MAX_DEADLINE = 1000;

export function share(name: string, value: unknown): number {
  if (typeof value === "number" && value > 0 && value <= 1) return value;
  throw check.invalid(name, value, "a number above 0 and at most 1");
}

export function formOf(options: IntentionOptions): [within: number, pruned: number | undefined] {
  const { within, pruned } = check.object("options", options);
  if (pruned === undefined) return [check.integer("within", within ?? 10, 1, MAX_DEADLINE), pruned];
  if (within === undefined) return [0, share("pruned", pruned)];
  throw check.invalid("within", within, "either it or pruned, not both");
}

export function readDesires(desires: Desires) {
  const entries = Object.entries(check.object("desires", desires, "an object of desires by name"));
  check.integer("the number of desires", entries.length, 1, MAX_DESIRES);
  return entries.map(([name, desire]) => readDesire(name, desire));
}

function readDesire(name: string, desire: Desire) {
  const place = `desires[${JSON.stringify(name)}]`;
  const {
    when,
    unless = [],
    action,
    leadsTo,
    phrase = `achieve ${name}`,
  } = check.object(place, desire, "an object with `when` and `action`");
  const region = (field: string, states: Desire["when"]) =>
    Array.from(Array.isArray(states) ? states : [states], (state: StateInput) =>
      termsAt(`${place}.${field}`, state),
    );
  const regions = [region("when", when), region("unless", unless)];
  if (leadsTo !== undefined) regions.push(region("leadsTo", leadsTo));
  return {
    name,
    phrase: check.text(`${place}.phrase`, phrase, "text"),
    action: check.action(`${place}.action`, action),
    regions,
  };
}

function termsAt(place: string, state: StateInput) {
  return stateTerms(typeof state === "string" ? state : check.object(place, state, "a state"));
}

/** Writes one agent's episode into the engine. */
export type Fill = (sequence: SequenceHandle, graph: GraphHandle) => void;

export function fromSteps(name: string, steps: readonly SequenceStep[]): Fill {
  check.list(name, steps, "an array of { state, action }");
  return (sequence, graph) => {
    for (const [index, step] of steps.entries()) {
      const place = `${name}[${index}]`;
      const { state, action = null } = check.object(place, step, "{ state, action }");
      const taken = action === null ? undefined : check.action(`${place}.action`, action);
      sequence.push(graph, termsAt(`${place}.state`, state), taken, place);
    }
  };
}

/** Takes what a game's `save` wrote. */
export function gameReader(options: Partial<SeatOptions>): (saved: string) => Fill {
  const { kitchen, predicates } = discretizerSpec(options.discretizer);
  const player = check.player(options.player ?? 0);
  return (saved) => (sequence, graph) =>
    sequence.pushGame(graph, saved, kitchen, predicates, player);
}
