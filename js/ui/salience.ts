// Which predicates a visitor should hear of first. Outside a kitchen, all rank the same.

import type { State, Vocabulary } from "policygraph";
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

/** Those chosen that the vocabulary has; else a kitchen's usual ones; else the first two. */
export function summaryVariables(
  chosen: readonly string[] | null | undefined,
  vocabulary: Vocabulary,
): string[] {
  const names = vocabulary.variables.map(({ name }) => name);
  const salience = salienceIn(vocabulary);
  const candidates = [
    names.filter((name) => chosen?.includes(name)),
    names.filter((name) => salience(name, "") >= ROUTINE),
  ];
  return candidates.find((list) => list.length > 0) ?? names.slice(0, 2);
}
