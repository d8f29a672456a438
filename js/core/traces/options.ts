// Checks the options of the calls that read traces, and converts them for the bindings.

import * as check from "../../base/check.js";
import type { TraceReadOptions, TraceSettings } from "./types.js";

const ROLES = [
  "run",
  "episode",
  "step",
  "agent",
  "action",
  "reward",
  "terminated",
  "truncated",
  "count",
] as const;

export function dialectOf(options: TraceReadOptions) {
  const { delimiter, decimal } = options;
  const isValid = typeof delimiter === "string" && /^[\t !#-~]$/.test(delimiter);
  if (delimiter !== undefined && !isValid) {
    throw check.invalid("delimiter", delimiter, "one ASCII character, and not a quote");
  }
  return {
    delimiter: delimiter?.charCodeAt(0),
    decimal: decimal === undefined ? undefined : check.oneOf("decimal", decimal, [".", ","]),
  };
}

export function settingsOf(settings: TraceSettings) {
  const { columns = {}, cuts = {}, agent } = check.object("options", settings);
  for (const key of Object.keys(check.object("columns", columns))) {
    check.oneOf("a key of columns", key, [...ROLES, "state", "next", "ignore"]);
  }
  if (agent != null && typeof agent !== "string" && typeof agent !== "number") {
    throw check.invalid("agent", agent, "an agent's name or number");
  }
  const { state, next, ignore = [] } = columns;
  return {
    roles: ROLES.filter((role) => columns[role] !== undefined).map((role) => [
      role,
      columns[role] === null ? null : name(`columns.${role}`, columns[role]),
    ]),
    state: state === undefined ? null : names("columns.state", state),
    ignore: names("columns.ignore", ignore),
    next: Object.entries(check.object("columns.next", next ?? {})).map(([now, later]) => [
      now,
      name(`columns.next.${now}`, later),
    ]),
    ignoreNext: next === null,
    cuts: Object.entries(check.object("cuts", cuts)).map(([column, at]) => [
      column,
      at === null ? null : numbers(`cuts.${column}`, at),
    ]),
    agent: agent == null ? null : String(agent),
  };
}

function name(option: string, value: unknown): string {
  return check.text(option, value, "a column's name");
}

function names(option: string, value: readonly string[]): string[] {
  return check.texts(option, value, "an array of columns' names", "a column's name");
}

function numbers(option: string, value: readonly number[]): number[] {
  return Array.from(check.list(option, value, "an array of numbers, or null"), (cut, index) => {
    if (Number.isFinite(cut)) return cut;
    throw check.invalid(`${option}[${index}]`, cut, "a finite number");
  });
}
