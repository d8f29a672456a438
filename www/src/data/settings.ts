import type { State, TraceSettings } from "policygraph";
import { type NameIn, QUESTIONS } from "../choices.js";
import { anyName, linkTo, oneOf, type Reader, type Readers } from "../link.js";
import { GRAPH_DEFAULTS, GRAPH_READERS, type GraphSettings } from "../parts/graph-settings.js";
import { allSources } from "./sources.js";

export const TABS = [
  { name: "predicates", title: "Predicates" },
  { name: "columns", title: "Columns" },
] as const;

export interface DataSettings extends GraphSettings {
  readonly data: string;
  /** How rows become a graph; null for the guesses. */
  readonly reading: TraceSettings | null;
  readonly tab: NameIn<typeof TABS>;
  /** What the questions are about; null for the busiest state. */
  readonly state: State | null;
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

/** The package checks what is in the object. */
function jsonObject<Value>(): Reader<Value> {
  return {
    expected: "an object in JSON",
    read(text) {
      try {
        return text.startsWith("{") ? JSON.parse(text) : undefined;
      } catch {
        return undefined;
      }
    },
  };
}

export const READERS: Readers<DataSettings> = {
  data: oneOf(allSources),
  reading: jsonObject(),
  tab: oneOf(TABS),
  state: jsonObject(),
  ask: oneOf(QUESTIONS),
  when: anyName,
  whyNot: anyName,
  ...GRAPH_READERS,
};

export function writeLink({ reading, state, ...rest }: DataSettings): string {
  const json = (value: object | null) => value && JSON.stringify(value);
  return linkTo({ ...rest, reading: json(reading), state: json(state) });
}
