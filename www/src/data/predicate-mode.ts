// Whether a log's predicates are cut or found, and the changes to either that a visitor can make.

import type { HeldOutFidelity, TraceReport, TraceSettings } from "policygraph";
import type { Definitions } from "../settings/predicates.js";
import { settingsOf } from "./trace-settings.js";

export const USUAL_LEARNING = { maxStates: 32 };

export function maxStatesOf({ learn }: TraceSettings): number {
  return (typeof learn === "object" && learn.maxStates) || USUAL_LEARNING.maxStates;
}

export function hasNumbers({ details }: TraceReport): boolean {
  return details.some(({ role, cuts }) => role === "state" && cuts);
}

/** By the share of the baseline's errors that each avoids, since they group a continuous action differently. */
export function predictsBetter(
  { fidelity }: TraceReport,
  { fidelity: other }: TraceReport,
): boolean {
  const gain = ({ agreement, baseline }: HeldOutFidelity) =>
    (agreement - baseline.agreement) / (1 - baseline.agreement);
  return fidelity !== null && other !== null && gain(fidelity) > gain(other);
}

/** A tree finds its own cuts. Columns of categories stay so. */
export function withLearning(report: TraceReport, maxStates: number): TraceSettings {
  const cuts = Object.entries(report.cuts).filter(([, at]) => at === null);
  return { ...settingsOf(report), cuts: Object.fromEntries(cuts), learn: { maxStates } };
}

/** `earlier` are the cuts from before the predicates were found, some of whose columns may have gone. */
export function withoutLearning(report: TraceReport, earlier: TraceReport | null): TraceSettings {
  const isSame = (name: string) => {
    const [now, then] = [report, earlier].map((it) => it?.details.find((it) => it.name === name));
    return now?.role === then?.role && now?.expression === then?.expression;
  };
  const kept = Object.entries(earlier?.cuts ?? {}).filter(([name]) => isSame(name));
  const cuts = { ...report.cuts, ...Object.fromEntries(kept) };
  return settingsOf({ ...report, cuts, learn: false });
}

/** A definition that changes or goes takes its cuts with it. */
export function withDefinitions(report: TraceReport, define: Definitions | null): TraceSettings {
  const stays = (name: string) =>
    !Object.hasOwn(report.define ?? {}, name) || report.define?.[name] === define?.[name];
  const { ignore, ...columns } = report.columns;
  return settingsOf({
    ...report,
    columns: ignore ? { ...columns, ignore: ignore.filter(stays) } : columns,
    cuts: Object.fromEntries(Object.entries(report.cuts).filter(([name]) => stays(name))),
    define: define ?? undefined,
  });
}

/** Whether roles or cuts are given. Otherwise they are guessed, to suit cuts or a tree. */
export function isCorrected(reading: TraceSettings | null): boolean {
  return Object.keys(reading ?? {}).some((key) => key !== "learn" && key !== "define");
}

/** The guesses, with the visitor's choice of found predicates and their own ones. */
export function withoutCorrections({ learn, define }: TraceSettings): TraceSettings | null {
  return learn || define ? settingsOf({ learn, define }) : null;
}
