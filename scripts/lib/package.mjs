// Bundles js/ into dist/.

import { copyFileSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "rolldown";
import { root, run } from "./run.mjs";
import { buildWasm } from "./wasm.mjs";

const ENTRIES = {
  index: "js/index.ts",
  overcooked: "js/overcooked/index.ts",
  onnx: "js/onnx/index.ts",
  views: "js/views/index.ts",
};
const CRATES = [
  { name: "policygraph", crate: ".", inputs: ["Cargo.toml", "Cargo.lock", "src", "layouts"] },
  { name: "policygraph-onnx", crate: "src/wasm/onnx", inputs: ["src/wasm/onnx"] },
];

export async function buildPackage() {
  const wasmFiles = CRATES.map(buildWasm);
  const dist = join(root, "dist");
  rmSync(dist, { recursive: true, force: true });
  await build({
    cwd: root,
    input: ENTRIES,
    platform: "neutral",
    moduleTypes: { ".safetensors": "base64" },
    plugins: [virtual("worker-source", workerSource), virtual("bundled-agents", bundledAgents)],
    // Chunks stay beside the wasm, which `init` finds relative to its own file.
    output: { dir: dist, format: "es", chunkFileNames: "[name]-[hash].js" },
  });
  for (const file of wasmFiles) copyFileSync(file, join(dist, basename(file)));
  run("tsc", ["--project", "js"]);
}

/**
 * One of the modules that js/virtual.d.ts declares.
 * @param {string} name
 * @param {() => string | Promise<string>} source
 * @returns {import("rolldown").Plugin}
 */
function virtual(name, source) {
  return {
    name,
    resolveId: (id) => (id === `virtual:${name}` ? `\0${name}` : null),
    load: (id) => (id === `\0${name}` ? source() : null),
  };
}

async function workerSource() {
  const { output } = await build({
    cwd: root,
    input: "js/jobs/worker.ts",
    platform: "neutral",
    write: false,
    output: { format: "iife", minify: true },
  });
  return `export default ${JSON.stringify(output[0].code)};`;
}

/** As modules, agents load on demand wherever the package runs, with no file to locate. */
function bundledAgents() {
  const files = readdirSync(join(root, "agents"), { recursive: true, encoding: "utf8" });
  const entries = files
    .filter((file) => file.endsWith(".safetensors"))
    .sort()
    .map((file) => {
      const key = file.replace(".safetensors", "").replaceAll("\\", "/");
      return `"${key}": () => import(${JSON.stringify(join(root, "agents", file))})`;
    });
  return `export default { ${entries.join(", ")} };`;
}
