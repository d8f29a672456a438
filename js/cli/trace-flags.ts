// The flags that say how to read traces, which every command takes.

import type { EpisodeRange, FromTracesOptions, TraceSettings } from "../index.js";
import { FLAG, number, type Parsed, splitList, TEXT, TEXTS, UsageError } from "./command.js";
import { FileError, readBytes } from "./input.js";
import { PREDICATE_OPTIONS, predicateOptions } from "./predicate-flags.js";

export const READING_OPTIONS = {
  column: TEXTS,
  state: TEXTS,
  ignore: TEXTS,
  cuts: TEXTS,
  categories: TEXTS,
  agent: TEXT,
  episodes: TEXT,
  observed: TEXT,
  autoreset: TEXT,
  dates: TEXT,
  settings: TEXT,
  delimiter: TEXT,
  decimal: TEXT,
  "any-order": FLAG,
};
export const TRACE_OPTIONS = { ...READING_OPTIONS, ...PREDICATE_OPTIONS };

export const TRACE_HELP = `  --column <role>=<name>   Corrects a guess; with no name, no column has the role. The roles are
                           run, episode, step, agent, action, reward, terminated, truncated, start
                           and count. A number is a column's place, from 0. An action may be a,b
  --state <a,b,…>          The columns that become predicates
  --ignore <a,b,…>         Columns to leave out
  --cuts <name>=<x,y,…>    Where to cut a column of numbers
  --categories <a,b,…>     Columns of numbers that are not to be cut
  --agent <name>           Counts one agent; by default all are pooled
  --episodes <from-to>     Reads only these episodes: 100-199, or 100- to the end
  --observed <when>        after, if a row holds only the observation after its action; or before
  --autoreset <mode>       How a vector environment reset: next-step, same-step or disabled
  --settings <file>        Starts from what --inspect --json printed
  --delimiter <character>  If the guess is wrong
  --decimal <. or ,>       If the numbers leave it open
  --dates <order>          day-first or month-first, if the dates leave it open
  --any-order              For a pipe whose rows fall out of order late`;

export type TraceFlags = Parsed<typeof TRACE_OPTIONS>["values"];

export async function traceOptions(values: TraceFlags): Promise<FromTracesOptions> {
  const saved = values.settings === undefined ? {} : await readSettings(values.settings);
  return {
    ...(await predicateOptions(values, saved)),
    columns: {
      ...saved.columns,
      ...rolesIn(values.column),
      ...(values.state && { state: values.state.flatMap(splitList) }),
      ...(values.ignore && { ignore: values.ignore.flatMap(splitList) }),
    },
    cuts: {
      ...(values.discretizer === undefined && saved.cuts),
      ...Object.fromEntries(
        (values.categories ?? []).flatMap(splitList).map((name) => [name, null]),
      ),
      ...cutsIn(values.cuts),
    },
    agent: values.agent ?? saved.agent,
    episodes: values.episodes === undefined ? saved.episodes : range(values.episodes),
    observed: (values.observed as TraceSettings["observed"]) ?? saved.observed,
    autoreset: (values.autoreset as TraceSettings["autoreset"]) ?? saved.autoreset,
    dates: (values.dates as TraceSettings["dates"]) ?? saved.dates,
    delimiter: values.delimiter === "\\t" ? "\t" : values.delimiter,
    decimal: values.decimal as "." | "," | undefined,
    inOrder: !values["any-order"],
  };
}

/** Reads each `--column`. */
export function rolesIn(flags: readonly string[] | undefined): Record<string, string | null> {
  return Object.fromEntries(pairsIn("column", flags).map(([role, name]) => [role, name || null]));
}

export function pairsIn(option: string, flags: readonly string[] = []): [string, string][] {
  return flags.map((text) => pair(option, text, text.indexOf("=")));
}

/** Reads each `--cuts`. */
export function cutsIn(flags: readonly string[] = []): Record<string, number[]> {
  const pairs = flags.map((text) => pair("cuts", text, text.lastIndexOf("=")));
  return Object.fromEntries(
    pairs.map(([name, at]) => [name, splitList(at).map((it) => number("cuts", it))]),
  );
}

async function readSettings(path: string): Promise<TraceSettings> {
  const text = new TextDecoder().decode(await readBytes(path));
  try {
    return { ...JSON.parse(text) };
  } catch (cause) {
    const message = `${path}: it is not valid JSON; expected what --inspect --json prints`;
    throw new FileError("invalid-file", message, { cause });
  }
}

function pair(option: string, text: string, equals: number): [string, string] {
  if (equals < 1) throw new UsageError(`--${option} is "${text}"; expected a name, then =`);
  return [text.slice(0, equals), text.slice(equals + 1)];
}

function range(text: string): EpisodeRange {
  const [, from, to] = /^(\d+)-(\d+)?$/.exec(text) ?? [];
  if (from) return { from: Number(from), to: to === undefined ? undefined : Number(to) };
  throw new UsageError(`--episodes is "${text}"; expected a range such as 100-199 or 100-`);
}
