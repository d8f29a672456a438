import type { State, Value, Vocabulary } from "../base/vocabulary.js";

/** A whole percentage. Never rounds a rare thing to 0% or a common one to 100%. */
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

/** The first format is slow to make, so it is made while the wasm loads, not in the first drawing. */
const INTEGERS = new Intl.NumberFormat("en");

/** "1,204" */
export function rounded(value: number): string {
  // Adding zero turns the −0 of a small negative number into 0.
  return INTEGERS.format(Math.round(value) + 0);
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${rounded(count)} ${count === 1 ? noun : plural}`;
}

/** "12 states", or "12 of 30 states". */
export function someOf(part: number, whole: number, noun: string): string {
  return `${part < whole ? `${rounded(part)} of ` : ""}${counted(whole, noun)}`;
}

export function valueLabel(vocabulary: Vocabulary, variable: string, value: string): string {
  const values = vocabulary.variables.find(({ name }) => name === variable)?.values;
  return values?.find(({ name }) => name === value)?.label ?? `${variable}: ${value}`;
}

/** The values that a whole or partial state gives, in the vocabulary's order. */
export function valuesIn({ variables }: Vocabulary, state: State): Value[] {
  return variables.flatMap(({ name, values }) => values.filter((it) => it.name === state[name]));
}

/** "a, b and c" */
export function listed(items: Iterable<string>): string {
  return new Intl.ListFormat("en-GB").format(items);
}
