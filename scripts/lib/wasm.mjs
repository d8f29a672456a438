// Compiles the crate to wasm, with its bindings in js/generated/.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { root, run } from "./run.mjs";

/** Returns the path of the optimised file. */
export async function buildWasm() {
  const flags = [
    "--target",
    "web",
    "--mode",
    "no-install",
    "--no-pack",
    "--out-dir",
    "js/generated",
  ];
  run("wasm-pack", ["--log-level", "warn", "build", ...flags, "--", "--locked"]);
  return optimise(join(root, "js", "generated", "policygraph_bg.wasm"));
}

/**
 * wasm-opt is the slowest step of a rebuild, so its result is kept by the hash of its input.
 * @param {string} input
 */
async function optimise(input) {
  const hash = createHash("sha256")
    .update(await readFile(input))
    .digest("hex");
  const folder = join(root, "target", "wasm-opt");
  const optimised = join(folder, `${hash}.wasm`);
  if (existsSync(optimised)) return optimised;
  mkdirSync(folder, { recursive: true });
  const partial = join(folder, "partial.wasm");
  run("wasm-opt", ["-O2", input, "-o", partial]);
  renameSync(partial, optimised);
  return optimised;
}
