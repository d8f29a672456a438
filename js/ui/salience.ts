// Which predicates a visitor should hear of first. Outside a kitchen, all rank the same.

import type { PolicyGraph, State, Vocabulary } from "policygraph";
import { salienceIn } from "policygraph/overcooked";
import { valueLabel } from "./words.js";

/** At this salience, a predicate only says that there is no such thing to walk to. */
export const OUT_OF_REACH = 0;
/** From here up, a predicate says more than which way something lies. */
export const TELLING = 4;
/** From here up, it marks a stage in the making of a soup. */
const ROUTINE = 6;

export interface Fact {
  readonly variable: string;
  readonly value: string;
  readonly label: string;
  readonly salience: number;
}

/** A state's predicates, in the vocabulary's order. */
export function factsOf(vocabulary: Vocabulary, state: State): Fact[] {
  const salience = salienceIn(vocabulary);
  return vocabulary.variables.flatMap(({ name: variable }) => {
    const value = Object.hasOwn(state, variable) ? state[variable] : undefined;
    if (value === undefined) return [];
    const label = valueLabel(vocabulary, variable, value);
    return { variable, value, label, salience: salience(variable, value) };
  });
}

/** Those that mark the stages of a kitchen's routine. Other graphs have none. */
export function routineVariables(vocabulary: Vocabulary): string[] {
  const salience = salienceIn(vocabulary);
  return vocabulary.variables.flatMap(({ name }) => (salience(name, "") >= ROUTINE ? name : []));
}

const informative = new WeakMap<PolicyGraph, string[]>();

/** Those chosen that the graph has; else a kitchen's usual ones; else those that tell most. */
export function summaryVariables(
  chosen: readonly string[] | null | undefined,
  graph: PolicyGraph,
): string[] {
  const { vocabulary } = graph;
  const known = vocabulary.variables.flatMap(({ name }) => (chosen?.includes(name) ? name : []));
  const names = known.length > 0 ? known : routineVariables(vocabulary);
  if (names.length > 0) return names;
  if (!informative.has(graph)) informative.set(graph, graph.informativeVariables());
  return informative.get(graph) ?? [];
}
