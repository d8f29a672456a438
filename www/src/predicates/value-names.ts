// The visitor's words for bins, categories and the answers to learned tests.

import type { PolicyGraph, Variable, Vocabulary } from "policygraph";
import type { ValueNames } from "../settings/predicates.js";

export type NameEntry = readonly [variable: string, value: string, words: string];

export function entriesOf(names: ValueNames | null): NameEntry[] {
  return Object.entries(names ?? {}).flatMap(([variable, byValue]) =>
    Object.entries(byValue).map(([value, words]) => [variable, value, words] as const),
  );
}

export function namesOf(entries: readonly NameEntry[]): ValueNames | null {
  const wordsFor = (variable: string) =>
    Object.fromEntries(entries.flatMap(([of, ...pair]) => (of === variable ? [pair] : [])));
  return entries.length > 0 ? Object.fromEntries(entries.map(([it]) => [it, wordsFor(it)])) : null;
}

/** A test's third value, "not asked", takes no name. */
export function nameableValues({ values, test }: Variable) {
  return test ? values.slice(0, 2) : values;
}

export function isIn({ variables }: Vocabulary, [variable, value]: NameEntry): boolean {
  const known = variables.find(({ name }) => name === variable);
  return known !== undefined && nameableValues(known).some(({ name }) => name === value);
}

/** A new graph. Names for what it lacks are passed over, since another tree may have that again. */
export function withNames(
  graph: PolicyGraph,
  names: ValueNames | null,
  actions?: Record<string, string>,
): PolicyGraph {
  const known = entriesOf(names).filter((entry) => isIn(graph.vocabulary, entry));
  return graph.reword({ actions, values: namesOf(known) ?? {} });
}
