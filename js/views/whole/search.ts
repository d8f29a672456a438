import { VALUES } from "../../base/internal.js";
import type { GraphLayout } from "../../core/layout.js";

/**
 * The nodes that have, for each of a query's comma-separated phrases, a value whose label holds all
 * the phrase's words. Null if the query is blank.
 */
export function search(layout: GraphLayout, among: Uint32Array, query: string): Uint32Array | null {
  const { [VALUES]: values, vocabulary } = layout;
  const phrases = query
    .split(",")
    .map(wordsOf)
    .filter((words) => words.length > 0);
  if (phrases.length === 0) return null;

  const width = vocabulary.variables.length;
  return phrases.reduce((nodes, words) => {
    const matches = vocabulary.variables.map((variable) =>
      variable.values.map(({ label }) => {
        const known = wordsOf(label);
        return words.every((word) => known.some((other) => other.startsWith(word)));
      }),
    );
    return nodes.filter((node) =>
      matches.some((byValue, variable) => byValue[values[node * width + variable] ?? 0]),
    );
  }, among);
}

function wordsOf(text: string): string[] {
  return text
    .toLowerCase()
    .split(/[\s:,]+/)
    .filter(Boolean);
}
