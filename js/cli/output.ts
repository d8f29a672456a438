// Writes output files atomically.

import * as fs from "node:fs";
import { dirname } from "node:path";
import { type PolicyGraph, PolicyGraphError } from "../index.js";
import { UsageError } from "./command.js";
import type { Terminal } from "./terminal.js";

/** Call it before the work, so that a bad path wastes none. */
export function checkOutputs(paths: readonly string[], inputs: readonly string[]): void {
  for (const path of paths) {
    const target = tryWriting(path, () => realPath(path));
    if (inputs.some((input) => realPath(input) === target)) {
      throw new UsageError(`${path} is an input too; expected another file to write`);
    }
    const existing = tryWriting(path, () => fs.statSync(target, { throwIfNoEntry: false }));
    if (existing?.isDirectory())
      throw new UsageError(`${path} is a folder; expected a file to write`);
    tryWriting(path, () => fs.accessSync(existing ? target : dirname(target), fs.constants.W_OK));
  }
}

/** Writes each text to its path, or without paths to standard output, and reports the graph's size. */
export function writeGraph(
  graph: PolicyGraph,
  texts: readonly string[],
  paths: readonly string[],
  terminal: Terminal,
  notes: readonly string[] = [],
): void {
  const counts = Object.entries(graph.stats).filter(([, count]) => count);
  const size = counts.map(([name, count]) => `${name}: ${count.toLocaleString("en")}`).join(", ");
  if (paths.length === 0) {
    terminal.note(size);
    terminal.write(texts.join(""));
    return;
  }
  writeAtomically(paths, texts);
  const { stats, sources } = graph;
  terminal.result(
    { files: paths, stats, sources, notes },
    `Wrote ${paths.join(" and ")} (${size})`,
  );
}

/** Writes temporary files, and renames them once all are written. */
function writeAtomically(paths: readonly string[], texts: readonly string[]): void {
  const temporaries = new Map<string, string>();
  try {
    for (const [index, path] of paths.entries()) {
      const target = realPath(path);
      const existing = fs.statSync(target, { throwIfNoEntry: false });
      // A device or a pipe cannot be replaced.
      const temporary = existing && !existing.isFile() ? target : `${target}.${process.pid}.tmp`;
      if (temporary !== target) temporaries.set(temporary, target);
      tryWriting(path, () =>
        fs.writeFileSync(temporary, texts[index] ?? "", { mode: existing?.mode }),
      );
    }
    for (const [temporary, target] of temporaries)
      tryWriting(target, () => fs.renameSync(temporary, target));
  } finally {
    for (const temporary of temporaries.keys()) fs.rmSync(temporary, { force: true });
  }
}

function realPath(path: string): string {
  return fs.existsSync(path) && fs.statSync(path).isFile() ? fs.realpathSync(path) : path;
}

function tryWriting<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    const message = `could not write ${path}: ${(cause as Error).message}`;
    throw new PolicyGraphError("invalid-argument", message, { cause });
  }
}
