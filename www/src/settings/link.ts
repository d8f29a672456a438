// Reads and writes any page's settings as the parameters of a link.

import type { Choice } from "../../../js/ui/choices.js";
import { isKitchen } from "../../../js/ui/envs.js";
import { isOwn } from "../storage/saved-items.js";

export const LARGEST_SEED = 999_999_999;

export interface Reader<Value> {
  readonly expected: string;
  read(text: string): Value | undefined;
  /** What follows "The link's kitchen", where quoting the refused text would not help. */
  explain?(text: string): string | undefined;
}

interface Setting<Value> {
  readonly reader: Reader<Value>;
  readonly byDefault: Value;
  /** The default in the other environments, if that is not the kitchens'. */
  readonly outsideKitchen?: Value;
}

/** A page's settings, in the order that its links give them. */
export type Schema<Settings> = { readonly [Key in keyof Settings]: Setting<Settings[Key]> };

export type SettingsOf<Of> = Of extends Schema<infer Settings> ? Readonly<Settings> : never;

export function setting<Value>(reader: Reader<Value>, byDefault: NoInfer<Value>): Setting<Value> {
  return { reader, byDefault };
}

/** A setting that is null unless a link gives it. */
export function optional<Value>(reader: Reader<Value>): Setting<Value | null> {
  return { reader, byDefault: null };
}

/** `env` is the setting `kitchen`, on a page that has it. */
export function defaultsOf<Settings>(schema: Schema<Settings>, env = ""): Settings {
  const entries = Object.entries<Setting<unknown>>(schema);
  return Object.fromEntries(
    entries.map(([key, { byDefault, outsideKitchen = byDefault }]) => [
      key,
      isKitchen(env) ? byDefault : outsideKitchen,
    ]),
  ) as Settings;
}

/** Applies a visitor's choice. On the way into or out of kitchens, defaults that differ there apply too. */
export function withChanges<Settings extends object>(
  schema: Schema<Settings>,
  before: Settings,
  changes: Partial<Settings>,
): Settings {
  const after = { ...before, ...changes };
  const defaultsFor = ({ kitchen }: { kitchen?: string }) => defaultsOf(schema, kitchen);
  const defaults = defaultsFor(after);
  for (const key of changedKeys(defaultsFor(before), defaults)) after[key] = defaults[key] as never;
  return { ...after, ...changes };
}

/** Settings that can be used, and a sentence for each one that had to be replaced. */
export interface Normalized<Settings> {
  readonly settings: Settings;
  readonly notices: readonly string[];
}

/** Takes a function for a menu that grows with the visitor's own kitchens or agents. */
export function oneOf<Name extends string>(
  menu: readonly Choice<Name>[] | (() => readonly Choice<Name>[]),
): Reader<Name> {
  const names = () => (typeof menu === "function" ? menu() : menu).map(({ name }) => name);
  return {
    get expected() {
      const bundled = names().filter((name) => !isOwn(name));
      return `one of ${bundled.join(", ")}`;
    },
    explain: (text) =>
      isOwn(text)
        ? "is not in this browser: it has been deleted, or was made or opened in another one"
        : undefined,
    read: (text) => names().find((name) => name === text),
  };
}

export function between(least: number, most: number): Reader<number> {
  return {
    expected: `a whole number from ${least} to ${most}`,
    read: (text) =>
      /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most
        ? Number(text)
        : undefined,
  };
}

export const wholeNumber = between(0, LARGEST_SEED);

/** For names that can only be checked once the kitchen is open. */
export const anyName: Reader<string> = { expected: "a name", read: (text) => text || undefined };

/** Names with commas between them, or in JSON where a name has a comma itself. */
export const nameList: Reader<readonly string[]> = {
  expected: "predicates’ names, with commas between them",
  read(text) {
    const list = parseJson(text);
    const isNames = Array.isArray(list) && list.every((name) => typeof name === "string");
    return text ? [...new Set(isNames ? list : text.split(","))] : undefined;
  },
};

/** Undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function quote(text: string): string {
  return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
}

export function readSettings<Settings>(
  hash: string,
  schema: Schema<Settings>,
): Normalized<Settings> {
  const parameters = new URLSearchParams(hash.replace(/^#/, ""));
  const { kitchen } = schema as Partial<Schema<{ kitchen: string }>>;
  let settings = defaultsOf(schema, kitchen?.reader.read(parameters.get("kitchen") ?? ""));
  const notices: string[] = [];
  for (const [key, text] of parameters) {
    if (!Object.hasOwn(schema, key)) {
      notices.push(`The link’s setting ${quote(key)} does not exist, so it was ignored.`);
      continue;
    }
    const { reader } = schema[key as keyof Settings];
    const value = reader.read(text);
    if (value !== undefined) settings = { ...settings, [key]: value };
    else {
      const fault = reader.explain?.(text) ?? `is ${quote(text)}, but must be ${reader.expected}`;
      notices.push(`The link’s ${key} ${fault}. The default is shown.`);
    }
  }
  return { settings, notices };
}

/** Leaves out the settings that are null or `unused`. */
export function linkTo(settings: object, unused: readonly string[] = []): string {
  const entries = Object.entries(settings)
    .filter(([key, value]) => value !== null && !unused.includes(key))
    .map(([key, value]) => [key, spell(value)]);
  return `#${new URLSearchParams(entries)}`;
}

function spell(value: unknown): string {
  if (typeof value !== "object") return String(value);
  const isPlainList = Array.isArray(value) && value.every((name) => !/[,[]/.test(name));
  return isPlainList ? value.join() : JSON.stringify(value);
}

/** The keys whose values differ. */
export function changedKeys<Settings extends object>(a: Settings, b: Settings): (keyof Settings)[] {
  const keys = Object.keys(a) as (keyof Settings)[];
  return keys.filter((key) => JSON.stringify(a[key]) !== JSON.stringify(b[key]));
}
