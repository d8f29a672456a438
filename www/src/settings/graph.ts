// The settings of the graph panel, as a link spells them.

import type { Vocabulary } from "policygraph";
import { VIEWS } from "../../../js/ui/choices.js";
import { summaryVariables } from "../../../js/ui/salience.js";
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
  /** The Whole graph hides the states and links that were seen fewer times. */
  minVisits: setting(between(1, LARGEST_SEED), 1),
  minCount: setting(between(1, LARGEST_SEED), 1),
  search: optional(anyName),
};

export type GraphSettings = SettingsOf<typeof GRAPH_SETTINGS>;

/** The settings that do not bear on the view that is shown. */
export function unusedGraphSettings({ view }: GraphSettings): (keyof GraphSettings)[] {
  return [
    ...(view === "summary" ? [] : (["summary"] as const)),
    ...(view === "whole" ? [] : (["minVisits", "minCount", "search"] as const)),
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
  return {
    settings: { ...wanted, summary: summaryVariables(wanted.summary, vocabulary) },
    notices: wanted.view === "summary" ? [notice] : [],
  };
}
