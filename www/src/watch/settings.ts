// Watch's settings, and their spelling in a link.

import { type NameIn, QUESTIONS, SEATS, SPEEDS, type Speed } from "../../../js/ui/choices.js";
import type { Question } from "../../../js/ui/questions.js";
import {
  allAgents,
  allKitchens,
  HUMAN,
  PREDICATE_SETS,
  type PredicateSet,
} from "../kitchens/choices.js";
import {
  GRAPH_DEFAULTS,
  GRAPH_READERS,
  type GraphSettings,
  unusedGraphSettings,
} from "../settings/graph.js";
import {
  anyName,
  linkTo,
  type Normalized,
  nameList,
  oneOf,
  type Readers,
  readSettings,
  wholeNumber,
} from "../settings/link.js";
import { type StateSetting, stateReader } from "../settings/state.js";

/** What the card under the questions can open. */
export const PANELS = [
  { name: "intentions", title: "What do you intend?" },
  { name: "missing", title: "What is missing?" },
] as const;

/** The parts of the page that a link can leave out, for a lesson. */
const HIDEABLE = ["controls", "playback", "graph", "views", "questions", "answer", "more"] as const;

export type Hideable = (typeof HIDEABLE)[number];

export interface Settings extends GraphSettings, Question, StateSetting {
  readonly kitchen: string;
  /** An agent's name, or "human" for the recorded games. */
  readonly agent: string;
  /** The id of a human game; null for the kitchen's best. */
  readonly game: string | null;
  readonly partner: string;
  readonly seat: NameIn<typeof SEATS>;
  readonly predicates: PredicateSet;
  /** The names of predicates added to that set. */
  readonly extra: readonly string[] | null;
  readonly seed: number;
  readonly speed: Speed;
  /** The panel that is open under the questions. */
  readonly more: NameIn<typeof PANELS> | null;
  /** The step at which the game is paused; null while it plays. */
  readonly step: number | null;
  /** Where the playback controls are hidden, whether the game may go on from `step`. */
  readonly resume: true | null;
  readonly hide: readonly Hideable[] | null;
}

export const DEFAULT_SETTINGS: Settings = {
  kitchen: "cramped_room",
  agent: "ppo",
  game: null,
  partner: "ppo",
  seat: "blue",
  predicates: "D11",
  extra: null,
  seed: 1,
  speed: "steady",
  ask: "what",
  when: "Interact",
  whyNot: "Interact",
  more: null,
  ...GRAPH_DEFAULTS,
  step: null,
  state: null,
  resume: null,
  hide: null,
};

const READERS: Readers<Settings> = {
  kitchen: oneOf(allKitchens),
  agent: oneOf(() => [HUMAN, ...allAgents()]),
  game: anyName,
  partner: oneOf(allAgents),
  seat: oneOf(SEATS),
  predicates: oneOf(PREDICATE_SETS),
  extra: nameList,
  seed: wholeNumber,
  speed: oneOf(SPEEDS),
  ask: oneOf(QUESTIONS),
  when: anyName,
  whyNot: anyName,
  more: oneOf(PANELS),
  ...GRAPH_READERS,
  step: wholeNumber,
  state: stateReader,
  resume: { expected: "true", read: (text) => text === "true" || undefined },
  hide: {
    expected: `some of ${HIDEABLE.join(", ")}, with commas between them`,
    read(text) {
      const names = new Set(text.split(","));
      const parts = HIDEABLE.filter((part) => names.has(part));
      return parts.length === names.size ? parts : undefined;
    },
  },
};

export type NormalizedSettings = Normalized<Settings>;

export function readLink(hash: string): NormalizedSettings {
  return readSettings(hash, READERS, DEFAULT_SETTINGS);
}

/** Spells out the defaults too, so that a link keeps its meaning if they change. */
export function writeLink(settings: Settings): string {
  const unused = settings.agent === "human" ? ["partner", "seed"] : ["game"];
  if (settings.ask !== "when") unused.push("when");
  if (settings.ask !== "why-not") unused.push("whyNot");
  unused.push(...unusedGraphSettings(settings));
  return linkTo(
    Object.fromEntries(Object.entries(settings).filter(([key]) => !unused.includes(key))),
  );
}
