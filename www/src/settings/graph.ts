// How a graph is drawn, and the spelling of that in a link.

import type { Vocabulary } from "policygraph";
import { type NameIn, VIEWS } from "../../../js/ui/choices.js";
import { isRoutine } from "../../../js/ui/salience.js";
import {
  anyName,
  between,
  LARGEST_SEED,
  type Normalized,
  nameList,
  oneOf,
  quote,
  type Readers,
} from "./link.js";

export interface GraphSettings {
  readonly view: NameIn<typeof VIEWS>;
  /** The variables of the Summary; null for the usual ones. */
  readonly summary: readonly string[] | null;
  /** The Whole graph hides the states and links that were seen fewer times. */
  readonly minVisits: number;
  readonly minCount: number;
  readonly search: string | null;
}

export const GRAPH_DEFAULTS: GraphSettings = {
  view: "here",
  summary: null,
  minVisits: 1,
  minCount: 1,
  search: null,
};

export const GRAPH_READERS: Readers<GraphSettings> = {
  view: oneOf(VIEWS),
  summary: nameList,
  minVisits: between(1, LARGEST_SEED),
  minCount: between(1, LARGEST_SEED),
  search: anyName,
};

/** The settings that do not bear on the view that is shown. */
export function unusedGraphSettings({ view }: GraphSettings): (keyof GraphSettings)[] {
  return [
    ...(view === "summary" ? [] : (["summary"] as const)),
    ...(view === "whole" ? [] : (["minVisits", "minCount", "search"] as const)),
  ];
}

/** Those chosen that the vocabulary has; else a kitchen's usual ones; else the first two. */
export function summaryVariables({ summary }: GraphSettings, vocabulary: Vocabulary): string[] {
  const names = vocabulary.variables.map(({ name }) => name);
  const candidates = [
    names.filter((name) => summary?.includes(name)),
    names.filter((name) => isRoutine(vocabulary, name)),
  ];
  return candidates.find((list) => list.length > 0) ?? names.slice(0, 2);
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
    settings: { ...wanted, summary: summaryVariables(wanted, vocabulary) },
    notices: wanted.view === "summary" ? [notice] : [],
  };
}
