import { VALUES } from "../../base/internal.js";
import { NOT_ASKED } from "../../base/state-terms.js";
import { isTree } from "../../canvas/states.js";
import type { GraphLayout } from "../../core/layout.js";
import { type DescribeState, shortLabels } from "../state-words.js";

/**
 * The nodes that have, for each of a query's comma-separated phrases, a label that holds all the
 * phrase's words: that of a value, or a learned state's short one. Null if the query is blank.
 */
export function search(
  layout: GraphLayout,
  among: Uint32Array,
  query: string,
  describe: DescribeState | undefined,
): Uint32Array | null {
  const { [VALUES]: values, vocabulary } = layout;
  const phrases = query
    .split(",")
    .map(wordsOf)
    .filter((words) => words.length > 0);
  if (phrases.length === 0) return null;

  const width = vocabulary.variables.length;
  const shortLabel = (node: number) =>
    isTree(vocabulary) ? shortLabels(vocabulary, layout.stateOf(node), describe) : [];
  return phrases.reduce((nodes, words) => {
    const fits = (label: string) => {
      const known = wordsOf(label);
      return words.every((word) => known.some((other) => other.startsWith(word)));
    };
    const matches = vocabulary.variables.map(({ values, test }) =>
      values.map(({ name, label }) => !(test && name === NOT_ASKED) && fits(label)),
    );
    return nodes.filter(
      (node) =>
        matches.some((byValue, variable) => byValue[values[node * width + variable] ?? 0]) ||
        shortLabel(node).some(fits),
    );
  }, among);
}

function wordsOf(text: string): string[] {
  return text
    .toLowerCase()
    .split(/[\s:,]+/)
    .filter(Boolean);
}
