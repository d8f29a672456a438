// Makes wasm files as small as they can be once gzipped.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withRanksAsNames } from "./function-order.mjs";
import { root } from "./run.mjs";

/**
 * @param {string} tool
 * @param {string[]} flags
 */
const binaryen = (tool, ...flags) =>
  execFileSync(process.execPath, [join(root, "node_modules/binaryen/bin", tool), ...flags]);

/**
 * @param {string} raw
 * @param {string} finished
 */
export function optimise(raw, finished) {
  // Inlining makes the file smaller, but its gzip larger.
  const noInlining = [
    "--one-caller-inline-max-function-size=0",
    "--always-inline-max-function-size=0",
  ];
  // The lowest kilobyte of memory is the far end of Rust's stack.
  binaryen(
    "wasm-opt",
    raw,
    "-Oz",
    ...noInlining,
    "--low-memory-unused",
    "--strip-producers",
    "-o",
    finished,
  );
  orderFunctions(finished);
}

/**
 * Removes these exports, and all that only they use.
 * @param {Uint8Array<ArrayBuffer>} wasm
 * @param {string[]} unused
 */
export function withoutExports(wasm, unused) {
  const used = WebAssembly.Module.exports(new WebAssembly.Module(wasm))
    .filter(({ name }) => !unused.includes(name))
    .map(({ name }) => ({ name, export: name, root: true }));
  const folder = fs.mkdtempSync(join(tmpdir(), "policygraph-"));
  const [file, graph] = [join(folder, "module.wasm"), join(folder, "graph.json")];
  try {
    fs.writeFileSync(file, wasm);
    fs.writeFileSync(graph, JSON.stringify(used));
    binaryen("wasm-metadce", file, "--graph-file", graph, "-o", file);
    orderFunctions(file);
    return fs.readFileSync(file);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/** @param {string} file */
function orderFunctions(file) {
  fs.writeFileSync(file, withRanksAsNames(fs.readFileSync(file)));
  binaryen("wasm-opt", file, "--reorder-functions-by-name", "-o", file);
}
