// Checks the shapes of `learn`, `define` and `cuts`, for logs and for play. The engine checks the rest.

import * as check from "../../base/check.js";

/** Its fields, or null without it. */
export function learningOf(learn: unknown, keys: readonly string[]): object | null {
  if (learn == null || typeof learn === "boolean") return learn ? {} : null;
  const fields = check.object(
    "learn",
    learn as object,
    "true, or an object such as { maxStates: 32 }",
  );
  for (const key of Object.keys(fields)) check.oneOf("a key of learn", key, keys);
  return { ...fields };
}

export function definitionsOf(define: Readonly<Record<string, string>> | undefined): string[][] {
  return Object.entries(check.object("define", define ?? {})).map(([column, text]) => [
    column,
    check.text(`define.${column}`, text, 'an expression such as "abs(vx)"'),
  ]);
}

export function definedCutsOf(cuts: Readonly<Record<string, readonly number[]>> | undefined) {
  return Object.entries(check.object("cuts", cuts ?? {})).map(([column, at]) => [
    column,
    finiteNumbers(`cuts.${column}`, at, "an array of numbers"),
  ]);
}

export function finiteNumbers(
  option: string,
  value: readonly number[],
  expected: string,
): number[] {
  return Array.from(check.list(option, value, expected), (cut, index) => {
    if (Number.isFinite(cut)) return cut;
    throw check.invalid(`${option}[${index}]`, cut, "a finite number");
  });
}
