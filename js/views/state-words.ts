import type { State, Vocabulary } from "../base/vocabulary.js";
import { isTree } from "../canvas/states.js";
import { valuesIn } from "../canvas/words.js";
import type { Description } from "../core/answers.js";

/** `(state) => graph.describe(state)`, for a view that is not given the graph. */
export type DescribeState = (state: State) => Description;

/** A learned state's short label, and any other state's label for each value that it gives. */
export function shortLabels(
  vocabulary: Vocabulary,
  state: State,
  describe: DescribeState | undefined,
): string[] {
  return describe && isTree(vocabulary)
    ? [describe(state).label]
    : valuesIn(vocabulary, state).map(({ label }) => label);
}

/** The same, followed by the exact conditions if a short label is only approximate. */
export function fullLabels(...[vocabulary, state, describe]: Parameters<typeof shortLabels>) {
  const description = isTree(vocabulary) ? describe?.(state) : undefined;
  const exact = description?.approximate ? description.conditions : [];
  return [...shortLabels(vocabulary, state, describe), ...exact];
}
