// Works out what dropped files are, and where they belong.

import { type FileKind, identifyFile, PolicyGraph } from "policygraph";
import type { Choice } from "../choices.js";
import type { JobControls } from "../job.js";
import { quote } from "../link.js";
import { figure } from "../words.js";
import { addSource, type Source } from "./sources.js";
import { TraceWorker } from "./trace-worker.js";

/** Traces are read as a stream. Everything else is held in memory. */
const MOST_MEGABYTES = 270;

export interface Dropped {
  readonly file: File;
  readonly kind: FileKind;
}

export interface OpeningControls extends JobControls {
  /** Resolves with the name of the visitor's choice. */
  ask(question: string, choices: readonly Choice[]): Promise<string>;
}

/** Returns a source for this page, or a link to Watch. It throws with nothing changed. */
export async function openFiles(
  files: readonly File[],
  controls: OpeningControls,
): Promise<Source | string> {
  const dropped = await Promise.all(files.map(identify));
  const [first] = dropped;
  if (!first) throw new RangeError("there is no file");
  const kinds = dropped.map(({ kind }) => kind);
  const { signal, onProgress } = controls;

  if (kinds.every((kind) => kind.startsWith("pgeon-")) && new Set(kinds).size === kinds.length) {
    const parts = dropped.map(({ kind, file }) => [kind.replace("pgeon-", ""), file]);
    if (kinds.length === 1 && first.kind !== "pgeon-gram") {
      throw new RangeError("pgeon saves a graph in parts; open its nodes and its edges together");
    }
    const { file } = dropped.find(({ kind }) => kind === "pgeon-nodes") ?? first;
    const graph = await PolicyGraph.fromPgeon(Object.fromEntries(parts), { signal, onProgress });
    return keepGraph(file.name.replace(/[-_ ]nodes\b/, ""), graph);
  }
  const others = dropped.filter(({ kind }) => kind !== "layout");
  if (kinds.length === 1 && first.kind === "graph") {
    return keepGraph(first.file.name, PolicyGraph.load(await first.file.text()));
  }
  if (kinds.length === 1 && first.kind === "traces") {
    // A file that cannot be read must not replace the one on show.
    await TraceWorker.once("readSample", first.file, { signal, onProgress });
    return addSource(first.file.name, "traces", first.file);
  }
  const isForKitchen = !kinds.some((kind) => /^(traces|graph|pgeon)/.test(kind));
  if (!isForKitchen || others.length > 1 || dropped.length - others.length > 1) {
    throw new RangeError(
      "expected one file, the parts of one pgeon graph, or a layout with its agent or games",
    );
  }
  const { openForWatch } = await import("./kitchen-files.js");
  return openForWatch(dropped.find(({ kind }) => kind === "layout")?.file, others[0], controls);
}

async function identify(file: File): Promise<Dropped> {
  const kind = await identifyFile(file);
  if (!kind) {
    throw new RangeError(
      `${quote(file.name)} is not a table of steps, a graph, a layout, a game or a model`,
    );
  }
  if (kind !== "traces" && file.size > MOST_MEGABYTES * 1e6) {
    throw new RangeError(
      `it has ${figure(file.size)} bytes; expected at most ${MOST_MEGABYTES} MB`,
    );
  }
  return { file, kind };
}

function keepGraph(title: string, graph: PolicyGraph): Source {
  try {
    // Throws if there is nothing to ask about.
    graph.what({});
    return addSource(title, "graph", new Blob([graph.save()]));
  } finally {
    graph.dispose();
  }
}
