// Reads the log on show as whole episodes.

import { Episodes, type FromTracesOptions, type PolicyGraph, type TraceReport } from "policygraph";
import type { CallControls } from "../../../js/ui/long-call.js";
import type { Source } from "./sources.js";
import { throwInPageTerms } from "./trace-errors.js";
import { settingsOf } from "./trace-settings.js";

/** A table without episodes counts as one. */
export function hasEpisodes({ stats }: PolicyGraph): boolean {
  return (stats.episodes ?? 0) > 1;
}

/** The graph's reading and words. A cause need not be a predicate, so the state is left open. */
export function episodeOptions(report: TraceReport, graph?: PolicyGraph): FromTracesOptions {
  const { state: _, next, ...roles } = report.columns;
  const actions = graph?.vocabulary.actions ?? [];
  return {
    ...settingsOf(report),
    columns: { ...roles, ...(next === null && { next }) },
    actions: Object.fromEntries(actions.map(({ name, phrase }) => [name, phrase])),
  };
}

/** Equal for options that give the same episodes. Of a column's cuts, only their being any matters. */
export function episodesKey({ cuts = {}, learn: _, ...reading }: FromTracesOptions): string {
  return JSON.stringify([reading, Object.entries(cuts).map(([name, at]) => [name, at === null])]);
}

export async function readEpisodes(
  source: Source,
  options: FromTracesOptions,
  controls: CallControls,
) {
  const all = { ...options, ...controls, decimal: source.decimal };
  return Episodes.fromTraces(await source.read(), all).catch(throwInPageTerms);
}
