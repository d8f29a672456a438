// Opens files and standard input.

import { createReadStream, openAsBlob } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import {
  type FileInput,
  identifyFile,
  PolicyGraph,
  PolicyGraphError,
  type WorkOptions,
} from "../index.js";
import { inFlagTerms } from "./messages.js";
import type { Terminal } from "./terminal.js";

const PGEON = "pgeon-";

/** A file is a `Blob`, which knows its size and can be read twice. A pipe is a stream. */
export async function open(path: string): Promise<FileInput> {
  if (path === "-") return process.stdin;
  const stats = await stat(path).catch(unreadable(path));
  const blob = stats.isFile() && (await openAsBlob(path).catch(unreadable(path)));
  // Node's blobs lose the size of a file over 4 GiB.
  return blob && blob.size === stats.size ? blob : createReadStream(path);
}

export function readBytes(path: string | URL): Promise<Buffer<ArrayBuffer>> {
  const read = path === "-" ? buffer(process.stdin) : readFile(path);
  return read.catch(unreadable(path)) as Promise<Buffer<ArrayBuffer>>;
}

function unreadable(path: string | URL) {
  return (cause: Error): never => {
    throw new PolicyGraphError("load-failed", `could not read ${path}: ${cause.message}`, {
      cause,
    });
  };
}

/** An error whose message begins with a file's name and is already in the terms of the command line. */
export class FileError extends PolicyGraphError {}

/** Puts the file's name before the message of any error from `work`. */
export async function withFileName<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof PolicyGraphError) || error.message.includes(`read ${path}:`))
      throw error;
    const name = path === "-" ? "standard input" : path;
    const message = `${name}: ${inFlagTerms(error.message)}`;
    throw new FileError(error.code, message, { cause: error });
  }
}

/** Only `fit` has the flags that correct a guess about traces. */
function pointToFit(error: unknown): never {
  if (!(error instanceof PolicyGraphError)) throw error;
  const message = inFlagTerms(error.message);
  if (message === error.message) throw error;
  const remedy = "Those are flags of policygraph fit, which saves a graph to use here.";
  throw new PolicyGraphError(error.code, `${message}\n${remedy}`, { cause: error });
}

/** Opens a saved graph, traces, or the files of one of pgeon's graphs. */
export async function openGraph(
  paths: readonly string[],
  terminal: Terminal,
  actions?: string[],
): Promise<PolicyGraph> {
  const pgeon: Record<string, Blob> = {};
  for (const path of paths) {
    const opened = await open(path);
    const file = opened instanceof Blob ? opened : new Blob([await readBytes(path)]);
    const kind = await withFileName(path, () => identifyFile(file, path));
    const part = kind?.startsWith(PGEON) && kind.slice(PGEON.length);
    if (part && !(part in pgeon)) {
      pgeon[part] = file;
    } else if (paths.length === 1 && kind === "traces") {
      const onNote = (note: string) => terminal.note(note);
      const count = (work: WorkOptions) => PolicyGraph.fromTraces(file, { ...work, onNote });
      return withFileName(path, () => terminal.longCall("Reading", count).catch(pointToFit));
    } else if (paths.length === 1 && kind === "graph") {
      return withFileName(path, async () => PolicyGraph.load(await file.text()));
    } else {
      const expected = "one saved graph, one file of traces, or the files of one of pgeon's graphs";
      const found = kind ? `it is of the kind "${kind}"` : "its kind is unknown";
      throw new PolicyGraphError("invalid-file", `${path}: ${found}; expected ${expected}`);
    }
  }
  return PolicyGraph.fromPgeon(pgeon, actions && { actions });
}
