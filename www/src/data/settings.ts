import type { TraceSettings } from "policygraph";
import { type NameIn, QUESTIONS } from "../../../js/ui/choices.js";
import { GRAPH_DEFAULTS, GRAPH_READERS, type GraphSettings } from "../settings/graph.js";
import { anyName, oneOf, parseJson, type Reader, type Readers } from "../settings/link.js";
import { type StateSetting, stateReader } from "../settings/state.js";
import { isOwn } from "../storage/saved-items.js";
import { SAMPLES } from "./sources.js";

export const TABS = [
  { name: "predicates", title: "Predicates" },
  { name: "columns", title: "Columns" },
] as const;

export interface DataSettings extends GraphSettings, StateSetting {
  readonly data: string;
  /** How rows become a graph; null for the guesses. */
  readonly reading: TraceSettings | null;
  readonly tab: NameIn<typeof TABS>;
  readonly ask: NameIn<typeof QUESTIONS>;
  /** Null for an action that suits the question. */
  readonly when: string | null;
  readonly whyNot: string | null;
}

export const DEFAULTS: DataSettings = {
  data: "cartpole",
  reading: null,
  tab: "predicates",
  state: null,
  ask: "what",
  when: null,
  whyNot: null,
  ...GRAPH_DEFAULTS,
};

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

export const READERS: Readers<DataSettings> = {
  data: dataReader,
  reading: readingReader,
  tab: oneOf(TABS),
  state: stateReader,
  ask: oneOf(QUESTIONS),
  when: anyName,
  whyNot: anyName,
  ...GRAPH_READERS,
};
