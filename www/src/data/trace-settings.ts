// The changes that a visitor can make to a table's roles, cuts and agent.

import type { ColumnReport, TraceColumns, TraceReport, TraceSettings } from "policygraph";
import type { Choice } from "../../../js/ui/choices.js";

const SINGLE_ROLES = [
  { name: "action", title: "The action" },
  { name: "episode", title: "The episode" },
  { name: "step", title: "The step" },
  { name: "agent", title: "The agent" },
  { name: "reward", title: "The reward" },
  { name: "terminated", title: "Episode over" },
  { name: "truncated", title: "Episode cut short" },
  { name: "start", title: "Episode begins" },
  { name: "run", title: "The run" },
  { name: "count", title: "How many decisions" },
] as const;

/** Only the settings, out of a report or any other object that has them. */
export function settingsOf(settings: TraceSettings): TraceSettings {
  const { columns, cuts, agent, observed, autoreset, dates, episodes, define, learn } = settings;
  return {
    columns,
    cuts,
    agent,
    observed,
    autoreset,
    ...(dates && { dates }),
    ...(episodes && { episodes }),
    ...(define && { define }),
    ...(learn && { learn }),
  };
}

/** With null, the column holds categories. */
export function withCuts(report: TraceReport, column: string, cuts: readonly number[] | null) {
  return { ...settingsOf(report), cuts: { ...report.cuts, [column]: cuts } };
}

export function roleChoices({ columns }: TraceReport, { role }: ColumnReport): Choice[] {
  return [
    { name: "state", title: "A predicate" },
    ...SINGLE_ROLES,
    ...(columns.action && role !== "action" ? [{ name: "part", title: "Part of the action" }] : []),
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
  const isAction = (it: ColumnReport) =>
    it.name === column
      ? role === "action" || role === "part"
      : it.role === "action" && role !== "action";
  const actions = report.details.filter(isAction).map(({ name }) => name);
  const isSameAction = report.details.every((it) => isAction(it) === (it.role === "action"));
  const action = isSameAction ? columns.action : actions.join(",") || null;
  const roles = { ...Object.fromEntries(singles), action, state, next: wasNext ? null : undefined };
  // Until there is an action, nothing shows which columns help to predict it.
  const unused = report.details.filter((it) => it.role === "unused" && it.name !== column);
  const chosenAgain = !columns.action &&
    action && { state: undefined, ignore: unused.map(({ name }) => name) };
  const isKept = (name: string) =>
    name !== column && [...state, ...actions, ...Object.keys(report.define ?? {})].includes(name);
  return {
    ...settingsOf(report),
    // The usual readings are guessed again, by the new roles.
    observed: report.observed === "before" ? undefined : report.observed,
    autoreset: report.autoreset === "disabled" ? undefined : report.autoreset,
    columns: { ...roles, ...chosenAgain },
    cuts: Object.fromEntries(Object.entries(report.cuts).filter(([name]) => isKept(name))),
    agent: roles.agent === columns.agent ? report.agent : null,
  };
}

/** The report with a change's roles, cuts and agent, to show until the change has been tried. */
export function withPending(report: TraceReport, change: TraceSettings): TraceReport {
  // The page only ever gives columns by their names.
  const columns = {
    ...report.columns,
    ...(change.columns as Partial<TraceColumns>),
    state: (change.columns?.state as string[] | undefined) ?? report.columns.state,
    next: report.columns.next,
  };
  const isInAction = ({ name, role }: ColumnReport) =>
    columns.action === report.columns.action
      ? role === "action"
      : columns.action?.split(",").includes(name);
  const cuts = change.cuts ?? report.cuts;
  const roleOf = (column: ColumnReport): ColumnReport["role"] => {
    const { name, role } = column;
    if (column.expression) return role;
    const single = SINGLE_ROLES.find((it) => columns[it.name] === name)?.name;
    if (single || isInAction(column)) return single ?? "action";
    return columns.state.includes(name) ? "state" : role === "next" ? role : "unused";
  };
  const details = report.details.map((column) => ({
    ...column,
    role: roleOf(column),
    cuts: (Object.hasOwn(cuts, column.name) && cuts[column.name]) || null,
  }));
  const {
    observed = report.observed,
    autoreset = report.autoreset,
    dates = null,
    episodes = null,
  } = change;
  const agent = change.agent?.toString() ?? null;
  return {
    ...report,
    columns,
    cuts,
    details,
    agent,
    observed,
    autoreset,
    dates,
    episodes,
    learn: change.learn,
    define: change.define,
  };
}
