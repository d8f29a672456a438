import * as check from "../base/check.js";
import { wrap } from "../base/errors.js";

/** Far more than any state has, and far less than would exhaust the stack. */
const MAX_DEPTH = 32;

/** States cross as text, so that the engine can name the field of any fault. */
export function stateText(state: unknown): string {
  if (typeof state === "string") return state;
  if (Array.isArray(state) || ArrayBuffer.isView(state)) {
    return plainJson("state", Array.from(state as ArrayLike<unknown>));
  }
  return plainJson(
    "state",
    check.object("state", state, "a state of the environment, or its text"),
  );
}

/** Spells infinity as the engine reads it. */
export function plainJson(name: string, value: object): string {
  checkNumbers(name, value, MAX_DEPTH);
  try {
    return JSON.stringify(value, (_, each) => (each === Infinity ? "inf" : each));
  } catch (cause) {
    throw wrap("invalid-argument", `${name} is not plain data`, cause);
  }
}

/** JSON would turn these into null, which the engine takes for a field that was left out. */
function checkNumbers(name: string, value: unknown, depthLeft: number): void {
  if (Number.isNaN(value) || value === -Infinity)
    throw check.invalid(name, value, "a finite number");
  if (typeof value !== "object" || value === null) return;
  if (depthLeft === 0) throw check.invalid(name, value, `at most ${MAX_DEPTH} levels of nesting`);
  for (const [key, each] of Object.entries(value)) {
    checkNumbers(Array.isArray(value) ? `${name}[${key}]` : `${name}.${key}`, each, depthLeft - 1);
  }
}
