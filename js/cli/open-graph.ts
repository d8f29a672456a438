// A graph from any files that a command is given: a saved one, traces, or pgeon's.

import {
  type FileInput,
  identifyFile,
  type Observations,
  PolicyGraph,
  PolicyGraphError,
  TraceSample,
  type WorkOptions,
} from "../index.js";
import { type Parsed, splitList, TEXTS, UsageError } from "./command.js";
import { open, readBytes, withFileName } from "./input.js";
import { inFlagTerms } from "./messages.js";
import { NAME_HELP, withNames } from "./predicate-flags.js";
import type { Terminal } from "./terminal.js";
import { TRACE_OPTIONS, type TraceFlags, traceOptions } from "./trace-flags.js";

const PGEON = "pgeon-";

export const FILE_OPTIONS = { ...TRACE_OPTIONS, actions: TEXTS, name: TEXTS };

export const FILE_HELP = `It reads traces (CSV, JSON, Parquet or npz; text may be gzipped), a saved graph, or pgeon's
files (nodes with edges or trajectories, or gram). - is standard input.
  --actions <name=words,…> What follows "I will" in answers: "0=push left,1=push right". Without
                           names, one for each action in order, which also names pgeon's
${NAME_HELP}`;

type Flags = Parsed<typeof FILE_OPTIONS>["values"];

export interface Opened {
  readonly graph: PolicyGraph;
  /** They have been shown already. */
  readonly notes: readonly string[];
  /** For a log that can be read again: some of its rows. */
  readonly observe?: (() => Promise<Observations | null>) | undefined;
}

/** With `pipesTraces`, a pipe is counted as it comes. Otherwise it is read whole, to tell its kind. */
export async function openGraph(
  paths: readonly string[],
  flags: Flags,
  terminal: Terminal,
  pipesTraces = false,
): Promise<Opened> {
  const notes: string[] = [];
  const onNote = (note: string) => notes.push(inFlagTerms(note));
  const { listed, named } = actionsOf(flags.actions ?? []);
  const traceFlag = Object.keys(TRACE_OPTIONS).find((flag) => flag in flags);
  const pgeon: Record<string, Blob> = {};
  let graph: PolicyGraph | undefined;
  let observe: Opened["observe"];
  for (const path of paths) {
    const opened = await open(path);
    const isKept = opened instanceof Blob || (pipesTraces && paths.length === 1);
    const file = isKept ? opened : new Blob([await readBytes(path)]);
    const kind =
      file instanceof Blob ? await withFileName(path, () => identifyFile(file, path)) : "traces";
    const part = kind?.startsWith(PGEON) && kind.slice(PGEON.length);
    // A log of whole numbers without a header looks like pgeon's trajectories.
    const mayBeTraces = !kind || kind === "traces" || kind === "pgeon-trajectories";
    if (paths.length === 1 && kind === "graph" && file instanceof Blob) {
      graph = await withFileName(path, async () => PolicyGraph.load(await file.text()));
    } else if (paths.length === 1 && (mayBeTraces || traceFlag)) {
      graph = await count(path, file, flags, terminal, onNote);
      if (file instanceof Blob) observe = () => sample(file, flags, terminal);
    } else if (part && !(part in pgeon) && file instanceof Blob) {
      pgeon[part] = file;
    } else {
      const expected = "one saved graph, one file of traces, or the files of one of pgeon's graphs";
      const found = kind ? `it is of the kind "${kind}"` : "its kind is unknown";
      throw new PolicyGraphError("invalid-file", `${path}: ${found}; expected ${expected}`);
    }
    if (traceFlag && (kind === "graph" || paths.length > 1)) {
      throw new UsageError(`--${traceFlag} is only for traces`);
    }
  }
  const actions = graph && listed ? inOrder(graph, listed) : named;
  graph ??= await PolicyGraph.fromPgeon(pgeon, { actions: listed, onNote });
  for (const note of notes) terminal.note(note);
  return {
    graph: withNames(actions ? graph.reword({ actions }) : graph, flags.name),
    notes,
    observe,
  };
}

async function count(
  path: string,
  file: FileInput,
  flags: TraceFlags,
  terminal: Terminal,
  onNote: (note: string) => void,
) {
  const options = { ...(await traceOptions(flags)), onNote };
  return withFileName(path, () =>
    terminal.longCall("Reading", (work) => PolicyGraph.fromTraces(file, { ...options, ...work })),
  );
}

async function sample(file: Blob, flags: TraceFlags, terminal: Terminal) {
  const settings = await traceOptions(flags);
  const read = (work: WorkOptions) => TraceSample.read(file, { ...settings, ...work });
  return (await terminal.longCall("Sampling", read)).observations(settings);
}

/** A name may hold commas, as a joint action's does. So may words, in a flag of their own. */
export function actionsOf(flags: readonly string[]): {
  listed?: string[];
  named?: Record<string, string>;
} {
  if (flags.length === 0) return {};
  if (!flags.every((text) => text.includes("="))) return { listed: flags.flatMap(splitList) };
  const pairs = flags.flatMap((text) => {
    const pattern = text.split("=").length === 2 ? /([^=]*)=(.*)/gs : /([^=]*)=([^,]*)(?:,|$)/g;
    return Array.from(text.matchAll(pattern), ([, name = "", words = ""]) => [name.trim(), words]);
  });
  return { named: Object.fromEntries(pairs) };
}

/** Actions that are numbered from 0 take their own entry, even if the log lacks some. */
function inOrder(graph: PolicyGraph, listed: readonly string[]): Record<string, string> {
  const names = graph.vocabulary.actions.map(({ name }) => name);
  const isIndexed = names.every((name) => /^\d+$/.test(name) && Number(name) < listed.length);
  if (!isIndexed && names.length !== listed.length) {
    const expected = `name=words, or one for each of ${names.slice(0, 20).join(", ")}`;
    throw new UsageError(`--actions has ${listed.length} entries; expected ${expected}`);
  }
  return Object.fromEntries(
    names.map((name, at) => [name, listed[isIndexed ? Number(name) : at] ?? ""]),
  );
}
