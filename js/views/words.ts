import type { State, Value, Vocabulary } from "../base/vocabulary.js";

/** Never rounds a rare thing to 0% or a common one to 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  if (share < 1 && share >= 0.995) return ">99%";
  return `${Math.round(share * 100)}%`;
}

/** Two significant digits, for shares that are mostly far below 1%. */
export function finePercent(share: number): string {
  return share.toLocaleString("en", { style: "percent", maximumSignificantDigits: 2 });
}

/** "1,204 steps", or "the steps" where they were not counted. */
export function allOf(count: number | null, noun: string): string {
  return count === null ? `the ${noun}s` : counted(count, noun);
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** "12 states", or "12 of 30 states". */
export function someOf(part: number, whole: number, noun: string): string {
  return `${part < whole ? `${part.toLocaleString("en")} of ` : ""}${counted(whole, noun)}`;
}

export function valueLabel(vocabulary: Vocabulary, variable: string, value: string): string {
  const values = vocabulary.variables.find(({ name }) => name === variable)?.values;
  return values?.find(({ name }) => name === value)?.label ?? `${variable}: ${value}`;
}

/** A whole state in words, in the vocabulary's order. */
export function stateLabels(vocabulary: Vocabulary, state: State): string[] {
  return vocabulary.variables.map(({ name }) => valueLabel(vocabulary, name, state[name] ?? ""));
}

/** The values that a whole or partial state gives, in the vocabulary's order. */
export function valuesIn({ variables }: Vocabulary, state: State): Value[] {
  return variables.flatMap(({ name, values }) => values.filter((it) => it.name === state[name]));
}

/** Cuts a text short, with an ellipsis, until it fits. */
export function shorten(text: string, fits: (text: string) => boolean): string {
  if (fits(text)) return text;
  const letters = [...text].slice(0, 200);
  while (letters.length > 1 && !fits(`${letters.join("")}…`)) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

/** Breaks a text at spaces into lines that fit. A word too long for any line is cut short. */
export function wrapText(text: string, fits: (text: string) => boolean): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(shorten(word, fits));
  }
  return lines;
}

/** "a, b and c" */
export function listed(items: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

/** At most so many lines. If there are more, the last one counts the rest. */
export function firstLines(lines: readonly string[], most: number): readonly string[] {
  if (lines.length <= most) return lines;
  const kept = Math.max(1, most - 1);
  return [...lines.slice(0, kept), `+${lines.length - kept} more`].slice(0, Math.max(1, most));
}
