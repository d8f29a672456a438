import type { Plugin } from "vite";
import { withoutExports } from "../../scripts/lib/shrink-wasm.mjs";

/** The engine's exports behind `graph.sql` and the benchmarks, which no page calls. */
const UNUSED = ["graphhandle_toSql", "kitchenhandle_playAtRandom"];

/** Tree shaking for the engine, which is in the first view. A bundler cannot see into wasm. */
export function dropUnusedExports(): Plugin {
  return {
    name: "drop-unused-exports",
    // A debug build is far past the budget anyway, and would take long.
    apply: (_, { command }) => command === "build" && !process.env.POLICYGRAPH_QUICK,
    generateBundle(_, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type === "asset" && file.names.includes("policygraph.wasm")) {
          file.source = withoutExports(Buffer.from(file.source), UNUSED);
        }
      }
    },
  };
}
