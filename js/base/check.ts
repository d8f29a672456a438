// Arguments are checked here because wasm would silently turn 3.7 into 3, and -1 into 4 billion.

import { PolicyGraphError } from "./errors.js";

export function invalid(name: string, found: unknown, expected: string): PolicyGraphError {
  return new PolicyGraphError(
    "invalid-argument",
    `${name} is ${show(found)}; expected ${expected}`,
  );
}

export function unknownName(
  name: string,
  found: unknown,
  known: readonly string[],
): PolicyGraphError {
  const { message } = invalid(name, found, `one of: ${known.join(", ")}`);
  return new PolicyGraphError("unknown-name", message);
}

export function integer(name: string, value: unknown, min: number, max: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) {
    return value;
  }
  throw invalid(name, value, `a whole number from ${min} to ${max}`);
}

export function optionalInteger(
  name: string,
  value: unknown,
  min: number,
  max: number,
): number | undefined {
  return value === undefined ? undefined : integer(name, value, min, max);
}

export function oneOf<T>(name: string, value: unknown, valid: readonly T[]): T {
  if (valid.includes(value as T)) return value as T;
  throw invalid(name, value, `one of: ${valid.map(show).join(", ")}`);
}

export function flag(name: string, value: unknown): boolean {
  return oneOf(name, value, [true, false]);
}

export function text(name: string, value: unknown, expected: string): string {
  if (typeof value === "string") return value;
  throw invalid(name, value, expected);
}

export function object<T>(name: string, value: T, expected = "an object"): T & object {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) {
    if (!(value instanceof Promise)) return value;
  }
  throw invalid(name, value, expected);
}

export function list<T>(name: string, value: readonly T[], expected: string): readonly T[] {
  if (Array.isArray(value)) return value;
  throw invalid(name, value, expected);
}

export function texts(
  name: string,
  value: readonly string[],
  expected: string,
  each: string,
): string[] {
  return Array.from(list(name, value, expected), (item, index) =>
    text(`${name}[${index}]`, item, each),
  );
}

/** Also for classes whose constructors are private. */
export function instance<T>(
  name: string,
  value: unknown,
  type: { prototype: T },
  expected: string,
): T {
  if (Object.prototype.isPrototypeOf.call(type.prototype, value as object)) return value as T;
  throw invalid(name, value, expected);
}

/** A copy, so that the caller may reuse its buffer. */
export function bytes(name: string, value: unknown, expected: string): Uint8Array {
  const isView = ArrayBuffer.isView(value);
  if (!isView && !(value instanceof ArrayBuffer)) throw invalid(name, value, expected);
  // A buffer that was transferred elsewhere cannot be viewed.
  if (value.byteLength === 0) return new Uint8Array();
  if (!isView) return new Uint8Array(value.slice(0));
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength).slice();
}

/** A seat in any built-in environment. The engine checks it against the one at hand. */
export function player(value: unknown): number {
  return integer("player", value, 0, 3);
}

/** An action's name, index or pair of numbers, as the engine takes it. */
export function action(name: string, value: unknown): string {
  if (typeof value === "string" || typeof value === "number") return String(value);
  if (Array.isArray(value) && value.length === 2 && [...value].every(Number.isFinite)) {
    return `[${value.join(", ")}]`;
  }
  throw invalid(name, value, "an action's name or index");
}

export function jointAction(name: string, value: readonly unknown[]): string[] {
  const actions = list(name, value, "an array with an action for each player");
  return Array.from(actions, (each, player) => action(`${name}[${player}]`, each));
}

function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 60));
  if (typeof value === "bigint") return `${value}n`;
  if (value instanceof Promise) return "a promise (is an await missing?)";
  if (Array.isArray(value)) return "an array";
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}
