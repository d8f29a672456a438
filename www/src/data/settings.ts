import type { TraceSettings } from "policygraph";
import type { Choice } from "../../../js/ui/choices.js";
import { FINDING } from "../differences/settings.js";
import { COMMON } from "../settings/common.js";
import { EPISODE_SETTINGS } from "../settings/episodes.js";
import { GRAPH_SETTINGS } from "../settings/graph.js";
import {
  anyName,
  defaultsOf,
  oneOf,
  optional,
  parseJson,
  type Reader,
  type SettingsOf,
  setting,
} from "../settings/link.js";
import { areWords, jsonReader, NAMES } from "../settings/predicates.js";
import { isOwn } from "../storage/saved-items.js";
import { SAMPLES } from "./sources.js";

export const TABS = [
  { name: "predicates", title: "Predicates" },
  { name: "columns", title: "Columns" },
  { name: "actions", title: "Actions" },
  { name: "own", title: "Custom" },
] as const;

export const EARLY_AND_LATE = { name: "early-late", title: "Itself, early and late" } as const;
/** Has the page ask for a file. */
export const NEW_LOG = { name: "new", title: "A log to open…" } as const;

/** Whether this browser has one of the visitor's files is known only once storage has answered. */
function fileOr(choices: readonly Choice[]): Reader<string> {
  const { expected, read } = oneOf(choices);
  return { expected, read: (text) => (isOwn(text) ? text : read(text)) };
}

/** The package checks what is in the object. */
const readingReader: Reader<TraceSettings> = {
  expected: "an object in JSON",
  read: (text) => (text.startsWith("{") ? (parseJson(text) as TraceSettings) : undefined),
};

export const SETTINGS = {
  data: setting(fileOr(SAMPLES), "cartpole"),
  /** How rows become a graph; null for the guesses. */
  reading: optional(readingReader),
  /** The visitor's own words for actions. */
  actions: optional(jsonReader("an object in JSON with words for each action", areWords)),
  names: NAMES,
  tab: setting(oneOf(TABS), "predicates"),
  state: COMMON.state,
  ask: COMMON.ask,
  /** Null for an action that suits the question. */
  when: optional(anyName),
  whyNot: optional(anyName),
  ...GRAPH_SETTINGS,
  ...EPISODE_SETTINGS,
  /** What the log is compared with. */
  other: optional(fileOr([EARLY_AND_LATE, NEW_LOG, ...SAMPLES])),
  finding: FINDING,
};

export type DataSettings = SettingsOf<typeof SETTINGS>;

export const DEFAULTS = defaultsOf(SETTINGS);
