// Checks the options of the calls that read traces, and converts them for the bindings.

import * as check from "../../base/check.js";
import { HANDLE } from "../../base/internal.js";
import type { PolicyGraph } from "../graph.js";
import { definitionsOf, finiteNumbers, learningOf } from "../learning/options.js";
import type { EpisodeRange, TraceReadOptions, TraceSettings } from "./types.js";

const ROLES = [
  "run",
  "episode",
  "step",
  "agent",
  "action",
  "reward",
  "terminated",
  "truncated",
  "start",
  "count",
] as const;
const LAST_EPISODE = 2 ** 32 - 1;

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
  const {
    columns = {},
    cuts = {},
    agent,
    observed,
    autoreset,
    dates,
    episodes,
    define,
    learn,
    discretizer,
  } = check.object("options", settings);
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
      columns[role] === null ? null : roleColumns(role, columns[role]),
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
      at === null ? null : finiteNumbers(`cuts.${column}`, at, "an array of numbers, or null"),
    ]),
    agent: agent == null ? null : String(agent),
    observed: choice("observed", observed, ["before", "after"]),
    autoreset: choice("autoreset", autoreset, ["disabled", "next-step", "same-step"]),
    dates: choice("dates", dates, ["day-first", "month-first"]),
    episodes: episodes == null ? null : rangeOf(episodes),
    define: definitionsOf(define),
    learn: learningOf(learn, ["maxStates"]),
    discretizer: discretizer == null ? null : discretizerOf(discretizer),
  };
}

function discretizerOf(graph: PolicyGraph) {
  if (!(HANDLE in Object(graph))) throw check.invalid("discretizer", graph, "a PolicyGraph");
  const fromLogs = graph.sources.map((it) => it.settings.traces as { cuts?: unknown } | undefined);
  return { vocabulary: graph.vocabulary, actionCuts: fromLogs.find(Boolean)?.cuts ?? null };
}

function choice(option: string, value: string | null | undefined, valid: string[]): string | null {
  return value == null ? null : check.oneOf(option, value, valid);
}

function rangeOf(episodes: EpisodeRange) {
  const range = check.object("episodes", episodes, "an object such as { from: 100, to: 199 }");
  for (const key of Object.keys(range)) check.oneOf("a key of episodes", key, ["from", "to"]);
  const from = check.optionalInteger("episodes.from", range.from, 0, LAST_EPISODE);
  return { from, to: check.optionalInteger("episodes.to", range.to, from ?? 0, LAST_EPISODE) };
}

function roleColumns(role: string, value: unknown): string {
  const isList = role === "action" && Array.isArray(value) && value.length > 0;
  return isList ? names("columns.action", value).join(",") : name(`columns.${role}`, value);
}

function name(option: string, value: unknown): string {
  return Number.isInteger(value) ? String(value) : check.text(option, value, "a column's name");
}

function names(option: string, value: readonly unknown[]): string[] {
  const listed = check.list(option, value, "an array of columns' names");
  return Array.from(listed, (each, index) => name(`${option}[${index}]`, each));
}
