import * as check from "../check.js";
import { wrap } from "../errors.js";
import type { KitchenStateInput } from "./state.js";

/** States cross as text, so that the engine can name the field of any fault. */
export function stateText(state: KitchenStateInput): string {
  if (typeof state === "string") return state;
  return plainJson("state", check.object("state", state, "a state in Overcooked-AI's JSON form"));
}

/** Spells infinity as the layout reader does. */
export function plainJson(name: string, value: object): string {
  try {
    return JSON.stringify(value, (_, each) => (each === Infinity ? "inf" : each));
  } catch (cause) {
    throw wrap("invalid-argument", `${name} is not plain data`, cause);
  }
}
