// Writing files whole, or not at all.

import * as fs from "node:fs";
import { dirname } from "node:path";
import { type PolicyGraph, PolicyGraphError } from "../index.js";
import { UsageError } from "./command.js";
import type { Terminal } from "./terminal.js";

/** For before the work, so that none is wasted. */
export function checkOutputs(paths: readonly string[], inputs: readonly string[]): void {
  for (const path of paths) {
    const target = attempt(path, () => resolved(path));
    if (inputs.some((input) => resolved(input) === target)) {
      throw new UsageError(`${path} is an input too; expected another file to write`);
    }
    const existing = attempt(path, () => fs.statSync(target, { throwIfNoEntry: false }));
    if (existing?.isDirectory())
      throw new UsageError(`${path} is a folder; expected a file to write`);
    attempt(path, () => fs.accessSync(existing ? target : dirname(target), fs.constants.W_OK));
  }
}

/** Writes each text to its path, or without paths to standard output, and says what it was. */
export function deliver(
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
  replaceAll(paths, texts);
  const { stats, sources } = graph;
  terminal.result(
    { files: paths, stats, sources, notes },
    `Wrote ${paths.join(" and ")} (${size})`,
  );
}

/** No file takes its place until all are written. */
function replaceAll(paths: readonly string[], texts: readonly string[]): void {
  const drafts = new Map<string, string>();
  try {
    for (const [index, path] of paths.entries()) {
      const target = resolved(path);
      const existing = fs.statSync(target, { throwIfNoEntry: false });
      // A device or a pipe cannot be replaced.
      const draft = existing && !existing.isFile() ? target : `${target}.${process.pid}.tmp`;
      if (draft !== target) drafts.set(draft, target);
      attempt(path, () => fs.writeFileSync(draft, texts[index] ?? "", { mode: existing?.mode }));
    }
    for (const [draft, target] of drafts) attempt(target, () => fs.renameSync(draft, target));
  } finally {
    for (const draft of drafts.keys()) fs.rmSync(draft, { force: true });
  }
}

function resolved(path: string): string {
  return fs.existsSync(path) && fs.statSync(path).isFile() ? fs.realpathSync(path) : path;
}

function attempt<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    const message = `could not write ${path}: ${(cause as Error).message}`;
    throw new PolicyGraphError("invalid-argument", message, { cause });
  }
}
