// A whole or partial state as a setting. Its spelling in a link is JSON, which holds any name.

import type { State, Vocabulary } from "policygraph";
import { type Normalized, parseJson, quote, type Reader } from "./link.js";

export const stateReader: Reader<State> = {
  expected: 'predicates and their values in JSON, such as {"held":"O"}',
  read(text) {
    const state = parseJson(text);
    if (typeof state !== "object" || state === null || Array.isArray(state)) return undefined;
    return Object.values(state).every((value) => typeof value === "string")
      ? (state as State)
      : undefined;
  },
};

/** Drops a state that the vocabulary cannot express, since a part of it is another question. */
export function normalizeState<Settings extends { readonly state: State | null }>(
  wanted: Settings,
  { variables }: Vocabulary,
): Normalized<Settings> {
  for (const [name, value] of Object.entries(wanted.state ?? {})) {
    const variable = variables.find((known) => known.name === name);
    if (variable?.values.some((known) => known.name === value)) continue;
    const lack = `${variable ? `value ${quote(value)} for` : "predicate"} ${quote(name)}`;
    const notice = `This graph has no ${lack}, so the link’s state cannot be shown.`;
    return { settings: { ...wanted, state: null }, notices: [notice] };
  }
  return { settings: wanted, notices: [] };
}
