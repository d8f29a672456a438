// The settings that say what a graph sees: a set or found predicates, and the visitor's own.

import type { Choice } from "../../../js/ui/choices.js";
import { isKitchen } from "../../../js/ui/envs.js";
import { PREDICATE_SETS } from "../kitchens/choices.js";
import {
  between,
  oneOf,
  optional,
  parseJson,
  type Reader,
  type SettingsOf,
  setting,
} from "./link.js";

/** By a name, its expression. */
export type Definitions = Readonly<Record<string, string>>;
/** By a variable's name and its value's, the visitor's words for it. */
export type ValueNames = Readonly<Record<string, Readonly<Record<string, string>>>>;

export const FOUND = { name: "found", title: "Found for me" } as const;
export const CUTS = { name: "cuts", title: "Each number in ranges" } as const;

function isRecordOf(value: unknown, isEntry: (entry: unknown) => boolean): boolean {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  return isObject && Object.values(value).every(isEntry);
}

/** Whether it is an object of texts, none of them blank. */
export function areWords(value: unknown): value is Readonly<Record<string, string>> {
  return isRecordOf(value, (it) => typeof it === "string" && it.trim() !== "");
}

export function areValueNames(value: unknown): value is ValueNames {
  return isRecordOf(value, areWords);
}

export function jsonReader<Value>(
  expected: string,
  is: (it: unknown) => it is Value,
): Reader<Value> {
  return { expected, read: (text) => [parseJson(text)].find(is) };
}

export const NAMES = optional(jsonReader("an object in JSON", areValueNames));

export const PREDICATE_SETTINGS = {
  predicates: {
    ...setting(oneOf([...PREDICATE_SETS, FOUND, CUTS]), "D11"),
    outsideKitchen: FOUND.name,
  },
  /** The most states that found predicates may make. Null for `learnedStates`. */
  states: optional(between(2, 256)),
  define: optional(jsonReader("an object in JSON", areWords)),
};

export type PredicateSettings = SettingsOf<typeof PREDICATE_SETTINGS> & {
  readonly kitchen: string;
};

export function predicateChoicesIn(env: string): Choice<PredicateSettings["predicates"]>[] {
  return isKitchen(env) ? [...PREDICATE_SETS, FOUND] : [FOUND, CUTS];
}

/** The size of the tree that is learned. A smaller graph than the usual one is pruned from that. */
export function learnedStates({ kitchen, states }: Pick<PredicateSettings, "kitchen" | "states">) {
  return Math.max(isKitchen(kitchen) ? 128 : 32, states ?? 0);
}

/** Replaces predicates that the environment does not have, and spells out the number of states. */
export function normalizePredicates<Settings extends PredicateSettings>(
  wanted: Settings,
): Settings {
  const choices = predicateChoicesIn(wanted.kitchen);
  const { name } = choices.find((it) => it.name === wanted.predicates) ?? (choices[0] as Choice);
  const states = name === FOUND.name ? (wanted.states ?? learnedStates(wanted)) : null;
  return { ...wanted, predicates: name, states };
}

/** The changes that go with another environment. Only kitchens share their columns. */
export function forgottenPredicates(from: string, to: string) {
  return isKitchen(from) && isKitchen(to) ? {} : { states: null, define: null, names: null };
}
