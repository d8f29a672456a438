// Bundles js/ into dist/.

import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";
import { root, run } from "./run.mjs";
import { buildWasm } from "./wasm.mjs";

const ENTRIES = {
  index: "js/index.ts",
  overcooked: "js/overcooked/index.ts",
  views: "js/views/index.ts",
};
const WORKER_MODULE = "virtual:worker-source";

export async function buildPackage() {
  const wasm = buildWasm({ name: "policygraph", crate: ".", inputs: ["src", "layouts"] });
  const dist = join(root, "dist");
  rmSync(dist, { recursive: true, force: true });
  await build({
    cwd: root,
    input: ENTRIES,
    platform: "neutral",
    plugins: [workerSource()],
    // Chunks stay beside the wasm, which `init` finds relative to its own file.
    output: { dir: dist, format: "es", chunkFileNames: "[name]-[hash].js" },
  });
  copyFileSync(wasm, join(dist, "policygraph.wasm"));
  run("tsc", ["--project", "js"]);
}

/** @returns {import("rolldown").Plugin} */
function workerSource() {
  return {
    name: "worker-source",
    resolveId: (id) => (id === WORKER_MODULE ? `\0${id}` : null),
    async load(id) {
      if (id !== `\0${WORKER_MODULE}`) return null;
      const { output } = await build({
        cwd: root,
        input: "js/jobs/worker.ts",
        platform: "neutral",
        write: false,
        output: { format: "iife", minify: true },
      });
      return `export default ${JSON.stringify(output[0].code)};`;
    },
  };
}
