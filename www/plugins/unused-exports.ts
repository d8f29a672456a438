import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Plugin } from "vite";

/** The engine's exports behind `graph.sql` and the benchmarks, which no page calls. */
const UNUSED = ["graphhandle_toSql", "kitchenhandle_playAtRandom"];

/** Tree shaking for the engine, which is in the first view. A bundler cannot see into wasm. */
export function dropUnusedExports(): Plugin {
  return {
    name: "drop-unused-exports",
    apply: "build",
    generateBundle(_, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type !== "asset" || !file.names.includes("policygraph.wasm")) continue;
        const tool = join(
          this.environment.config.root,
          "../node_modules/binaryen/bin/wasm-metadce",
        );
        file.source = withoutUnused(Buffer.from(file.source), tool);
      }
    },
  };
}

function withoutUnused(wasm: Uint8Array<ArrayBuffer>, tool: string): Buffer {
  const used = WebAssembly.Module.exports(new WebAssembly.Module(wasm))
    .filter(({ name }) => !UNUSED.includes(name))
    .map(({ name }) => ({ name, export: name, root: true }));
  const folder = mkdtempSync(join(tmpdir(), "policygraph-"));
  const [module, graph] = [join(folder, "engine.wasm"), join(folder, "graph.json")];
  try {
    writeFileSync(module, wasm);
    writeFileSync(graph, JSON.stringify(used));
    execFileSync(process.execPath, [tool, module, "--graph-file", graph, "-o", module]);
    return readFileSync(module);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
