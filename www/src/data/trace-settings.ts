// The changes that a visitor can make to a table's roles, cuts and agent.

import type { ColumnReport, TraceReport, TraceSettings } from "policygraph";
import type { Choice } from "../../../js/ui/choices.js";

const SINGLE_ROLES = [
  { name: "action", title: "The action" },
  { name: "episode", title: "The episode" },
  { name: "step", title: "The step" },
  { name: "agent", title: "The agent" },
  { name: "reward", title: "The reward" },
  { name: "terminated", title: "Episode over" },
  { name: "truncated", title: "Episode cut short" },
  { name: "run", title: "The run" },
  { name: "count", title: "How many decisions" },
] as const;

/** Only the settings, out of a report or any other object that has them. */
export function settingsOf({ columns, cuts, agent }: TraceSettings): TraceSettings {
  return { columns, cuts, agent };
}

/** With null, the column holds categories. */
export function withCuts(report: TraceReport, column: string, cuts: readonly number[] | null) {
  return { ...settingsOf(report), cuts: { ...report.cuts, [column]: cuts } };
}

export function roleChoices({ role }: ColumnReport): Choice[] {
  return [
    { name: "state", title: "A predicate" },
    ...SINGLE_ROLES,
    // These are known by their names, as next_x or x_next.
    ...(role === "next" ? [{ name: "next", title: "A predicate’s next value" }] : []),
    { name: "unused", title: "Not used" },
  ];
}

/** The column leaves its old role, and whichever had the new one is no longer used. */
export function withRole(report: TraceReport, column: string, role: string): TraceSettings {
  const { columns } = report;
  const singles = SINGLE_ROLES.map(({ name }) => {
    const other = columns[name] === column ? null : columns[name];
    return [name, name === role ? column : other];
  });
  const isPredicate = (name: string) =>
    name === column ? role === "state" : columns.state.includes(name);
  const state = report.details.map(({ name }) => name).filter(isPredicate);
  const wasNext = Object.values(columns.next ?? {}).includes(column);
  const roles = { ...Object.fromEntries(singles), state, next: wasNext ? null : undefined };
  const isKept = (name: string) =>
    name !== column && (state.includes(name) || name === roles.action);
  return {
    columns: roles,
    cuts: Object.fromEntries(Object.entries(report.cuts).filter(([name]) => isKept(name))),
    agent: roles.agent === columns.agent ? report.agent : null,
  };
}

/** The report with a change's roles, cuts and agent, to show until the change has been tried. */
export function withPending(report: TraceReport, change: TraceSettings): TraceReport {
  const columns = { ...report.columns, ...change.columns, next: report.columns.next };
  const cuts = change.cuts ?? report.cuts;
  const roleOf = ({ name, role }: ColumnReport): ColumnReport["role"] =>
    SINGLE_ROLES.find((single) => columns[single.name] === name)?.name ??
    (columns.state.includes(name) ? "state" : role === "next" ? role : "unused");
  const details = report.details.map((column) => ({
    ...column,
    role: roleOf(column),
    cuts: (Object.hasOwn(cuts, column.name) && cuts[column.name]) || null,
  }));
  return { ...report, columns, cuts, details, agent: change.agent?.toString() ?? null };
}
