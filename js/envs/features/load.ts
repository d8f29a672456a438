// Loads the wasm of these environments when the first is made.

import program from "virtual:envs-worker-source";
import { ownWasm, type WasmSource, wasmLoader } from "../../base/wasm-source.js";
import { runProgram } from "../../run/pool.js";
import { startEnvs } from "./bindings.js";

const load = wasmLoader("policygraph-envs", (wasm) =>
  startEnvs(wasm, {
    runInWorker: (task, signal, onProgress) =>
      runProgram(program, { wasm, task }, signal, onProgress),
  }),
);
const own = () =>
  ownWasm(
    () => new URL("./policygraph-envs.wasm", import.meta.url),
    () => import("#inlined/policygraph-envs"),
  );

export async function loadEnvs(source: WasmSource | undefined): Promise<void> {
  await load(() => source ?? own());
}
