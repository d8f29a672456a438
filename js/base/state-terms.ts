// States on their way into and out of the engine.

import * as check from "./check.js";
import type { State, StateInput, Variable } from "./vocabulary.js";

/** A state's text, or its pairs of variable and value. */
export function stateTerms(state: StateInput): string | [string, string][] {
  if (typeof state === "string") return state;
  const given = check.object("state", state, 'an object such as { door: "open" }, or its text');
  if (given instanceof Map) throw check.invalid("state", given, "a plain object, not a Map");
  return Object.entries(given).map(([variable, value]) => {
    if (value === null || Number.isNaN(value)) return [variable, ""];
    if (["string", "number", "boolean"].includes(typeof value)) return [variable, String(value)];
    throw check.invalid(`state[${JSON.stringify(variable)}]`, value, "a predicate's value");
  });
}

/** The value of a learned test that is not on a state's path. A named state leaves it out. */
export const NOT_ASKED = "not asked";

/** From whole states laid end to end, each value given by its position in its variable. */
export function nameStates(values: Uint32Array, variables: readonly Variable[]): State[] {
  return Array.from({ length: values.length / variables.length }, (_, row) =>
    Object.fromEntries(
      variables.flatMap((variable, column) => {
        const value = variable.values[values[row * variables.length + column] ?? 0];
        return variable.test && value?.name === NOT_ASKED
          ? []
          : [[variable.name, value?.name ?? ""]];
      }),
    ),
  );
}
