// The settings of a view, and their spelling in a link.

import {
  AGENTS,
  type Choice,
  KITCHENS,
  type NameIn,
  PREDICATE_SETS,
  QUESTIONS,
  SEATS,
  SPEEDS,
  SUBJECTS,
} from "./choices.js";

export interface Settings {
  readonly kitchen: NameIn<typeof KITCHENS>;
  readonly subject: NameIn<typeof SUBJECTS>;
  /** The id of a human game; null for the kitchen's best. */
  readonly game: string | null;
  readonly partner: NameIn<typeof AGENTS>;
  readonly seat: NameIn<typeof SEATS>;
  readonly predicates: NameIn<typeof PREDICATE_SETS>;
  readonly seed: number;
  readonly speed: NameIn<typeof SPEEDS>;
  readonly ask: NameIn<typeof QUESTIONS>;
  /** The actions that "When do you…" and "Why didn't you…" ask about. */
  readonly when: string;
  readonly whyNot: string;
  /** The step at which the game is paused; null while it plays. */
  readonly step: number | null;
}

export const DEFAULT_SETTINGS: Settings = {
  kitchen: "cramped_room",
  subject: "human",
  game: null,
  partner: "scripted",
  seat: "blue",
  predicates: "D11",
  seed: 1,
  speed: "steady",
  ask: "what",
  when: "Interact",
  whyNot: "Interact",
  step: null,
};

export const LARGEST_SEED = 999_999_999;

interface Reader<Value> {
  readonly expected: string;
  read(text: string): Value | undefined;
}

function oneOf<Name extends string>(choices: readonly Choice<Name>[]): Reader<Name> {
  return {
    expected: `one of ${choices.map(({ name }) => name).join(", ")}`,
    read: (text) => choices.find(({ name }) => name === text)?.name,
  };
}

const wholeNumber: Reader<number> = {
  expected: `a whole number from 0 to ${LARGEST_SEED}`,
  read: (text) => (/^\d+$/.test(text) && Number(text) <= LARGEST_SEED ? Number(text) : undefined),
};

/** For names that can only be checked once the kitchen is open. */
const anyName: Reader<string> = { expected: "a name", read: (text) => text || undefined };

const READERS: { readonly [Key in keyof Settings]: Reader<Settings[Key]> } = {
  kitchen: oneOf(KITCHENS),
  subject: oneOf(SUBJECTS),
  game: anyName,
  partner: oneOf(AGENTS),
  seat: oneOf(SEATS),
  predicates: oneOf(PREDICATE_SETS),
  seed: wholeNumber,
  speed: oneOf(SPEEDS),
  ask: oneOf(QUESTIONS),
  when: anyName,
  whyNot: anyName,
  step: wholeNumber,
};

/** Settings that can be used, and a sentence for each one that had to be replaced. */
export interface CheckedSettings {
  readonly settings: Settings;
  readonly notices: readonly string[];
}

export function quote(text: string): string {
  return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
}

export function readLink(hash: string): CheckedSettings {
  let settings = DEFAULT_SETTINGS;
  const notices: string[] = [];
  for (const [key, text] of new URLSearchParams(hash.replace(/^#/, ""))) {
    if (!Object.hasOwn(READERS, key)) {
      notices.push(`The link’s setting ${quote(key)} does not exist, so it was ignored.`);
      continue;
    }
    const reader = READERS[key as keyof Settings];
    const value = reader.read(text);
    if (value !== undefined) settings = { ...settings, [key]: value };
    else {
      notices.push(
        `The link’s ${key} is ${quote(text)}, but must be ${reader.expected}. The default is shown.`,
      );
    }
  }
  return { settings, notices };
}

/** Spells out the defaults too, so that a link keeps its meaning if they change. */
export function writeLink(settings: Settings): string {
  const unused = settings.subject === "human" ? ["partner", "seed"] : ["game"];
  if (settings.ask !== "when") unused.push("when");
  if (settings.ask !== "why-not") unused.push("whyNot");
  const entries = Object.entries(settings)
    .filter(([key, value]) => value !== null && !unused.includes(key))
    .map(([key, value]) => [key, String(value)]);
  return `#${new URLSearchParams(entries)}`;
}
