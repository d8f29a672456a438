import type { Vocabulary } from "../../base/vocabulary.js";
import { shorten, wrapText } from "../../canvas/text.js";
import { valueLabel } from "../../canvas/words.js";
import type { Change, Successor } from "../../core/answers.js";

/** The higher a value's salience, the sooner a label names it. */
export type Salience = (variable: string, value: string) => number;

export const UNKNOWN_NEXT = "the record ends";

/** What a successor changes, in words, the most salient first. */
export function changeLabels(
  successor: Successor,
  siblings: readonly Successor[],
  vocabulary: Vocabulary,
  salience: Salience,
): string[] {
  const [first, ...rest] = successor.changes.toSorted(
    (a, b) => salience(b.variable, b.to) - salience(a.variable, a.to),
  );
  if (!first) return [];

  // Second place goes to what the action's other outcomes lack, or their labels would read alike.
  const alike = siblings.filter((other) => other.state[first.variable] === first.to);
  const sharers = ({ variable, to }: Change) =>
    alike.filter((other) => other.state[variable] === to).length;
  rest.sort((a, b) => sharers(a) - sharers(b));

  return [first, ...rest].map(({ variable, to }) => valueLabel(vocabulary, variable, to));
}

export interface FittedLabel {
  readonly lines: readonly string[];
  /** "+2 more", or "+2" where room is short, to follow the last line; or empty. */
  readonly more: string;
}

/** Names as many as two changes in the room there is, and counts the others. */
export function fitLabel(
  labels: readonly string[],
  fits: (text: string) => boolean,
  maxLines: 1 | 2,
): FittedLabel {
  const [first = "", second] = labels;
  const others = (named: number, suffix = " more") =>
    labels.length > named ? ` +${labels.length - named}${suffix}` : "";

  const candidates: FittedLabel[] = [];
  if (second !== undefined) {
    candidates.push({ lines: [`${first}, ${second}`], more: others(2) });
    candidates.push({ lines: [`${first},`, second], more: others(2) });
  }
  candidates.push({ lines: [first], more: others(1) });
  if (second !== undefined) candidates.push({ lines: [first, ""], more: others(1).trim() });
  const words = first.split(" ");
  for (let split = words.length - 1; split > 0; split--) {
    const lines = [words.slice(0, split).join(" "), words.slice(split).join(" ")];
    candidates.push({ lines, more: others(1) });
  }

  const fitting = candidates.find(
    ({ lines, more }) =>
      lines.length <= maxLines &&
      lines.every((line, index) => fits(index === lines.length - 1 ? line + more : line)),
  );
  if (fitting) return fitting;

  const more = others(1, "");
  const last = (text: string) => shorten(text, (shorter) => fits(shorter + more));
  // In "speed: 1 to 2" the value matters most, so it gets the second line if there is one.
  const colon = first.indexOf(": ");
  const split = colon >= 0 ? colon + 1 : (wrapText(first, fits)[0] ?? "").length;
  const splitsAtSpace = first[split] === " ";
  if (maxLines === 1 || !splitsAtSpace) return { lines: [last(first)], more };
  return { lines: [shorten(first.slice(0, split), fits), last(first.slice(split + 1))], more };
}

/** The actions' phrases, without the "choose" of plain ones if any would otherwise be cut. */
export function fitPhrases(
  phrases: readonly string[],
  fits: (text: string) => boolean,
): readonly string[] {
  return phrases.every(fits) ? phrases : phrases.map((phrase) => phrase.replace(/^choose /, ""));
}
