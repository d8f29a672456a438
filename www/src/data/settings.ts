import type { TraceSettings } from "policygraph";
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

const sampleReader = oneOf(SAMPLES);

/** Whether this browser has one of the visitor's files is known only once storage has answered. */
const dataReader: Reader<string> = {
  expected: sampleReader.expected,
  read: (text) => (isOwn(text) ? text : sampleReader.read(text)),
};

/** The package checks what is in the object. */
const readingReader: Reader<TraceSettings> = {
  expected: "an object in JSON",
  read: (text) => (text.startsWith("{") ? (parseJson(text) as TraceSettings) : undefined),
};

export const SETTINGS = {
  data: setting(dataReader, "cartpole"),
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
};

export type DataSettings = SettingsOf<typeof SETTINGS>;

export const DEFAULTS = defaultsOf(SETTINGS);
