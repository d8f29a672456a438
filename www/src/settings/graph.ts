// The settings of the graph panel, as a link spells them.

import type { Vocabulary } from "policygraph";
import { VIEWS } from "../../../js/ui/choices.js";
import {
  anyName,
  between,
  LARGEST_SEED,
  type Normalized,
  nameList,
  oneOf,
  optional,
  quote,
  type SettingsOf,
  setting,
} from "./link.js";

export const GRAPH_SETTINGS = {
  view: setting(oneOf(VIEWS), "here"),
  /** The variables of the Summary; null for the usual ones. */
  summary: optional(nameList),
  /** The Map's axes; null for those that tell most about the action. */
  x: optional(anyName),
  y: optional(anyName),
  /** The Whole graph hides the states and links that were seen fewer times. */
  minVisits: setting(between(1, LARGEST_SEED), 1),
  minCount: setting(between(1, LARGEST_SEED), 1),
  search: optional(anyName),
  /** `action`, `risk`, or `variable:` and a name. */
  colour: optional(anyName),
};

export type GraphSettings = SettingsOf<typeof GRAPH_SETTINGS>;

export function graphSettingsIn(settings: GraphSettings): GraphSettings {
  const entries = Object.entries(settings).filter(([key]) => key in GRAPH_SETTINGS);
  return Object.fromEntries(entries) as GraphSettings;
}

/** The settings that do not bear on the view that is shown. */
export function unusedGraphSettings({ view }: GraphSettings): (keyof GraphSettings)[] {
  return [
    ...(view === "summary" ? [] : (["summary"] as const)),
    ...(view === "whole" ? [] : (["minVisits", "minCount", "search", "colour"] as const)),
    ...(view === "map" ? [] : (["x", "y"] as const)),
  ];
}

/** Drops the Summary's variables that the vocabulary lacks. */
export function normalizeSummary<Settings extends GraphSettings>(
  wanted: Settings,
  vocabulary: Vocabulary,
): Normalized<Settings> {
  const names = vocabulary.variables.map(({ name }) => name);
  const unknown = wanted.summary?.filter((name) => !names.includes(name)) ?? [];
  if (unknown.length === 0) return { settings: wanted, notices: [] };
  const notice = `This graph has no predicate ${quote(unknown.join(", "))} for its summary, only ${names.join(", ")}.`;
  const known = wanted.summary?.filter((name) => names.includes(name));
  return {
    settings: { ...wanted, summary: known?.length ? known : null },
    notices: wanted.view === "summary" ? [notice] : [],
  };
}
