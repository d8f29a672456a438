import { startEngine } from "./engine.js";
import { ownWasm, type WasmSource, wasmLoader } from "./wasm-source.js";

const load = wasmLoader("policygraph", startEngine);
const own = () =>
  ownWasm(
    () => new URL("./policygraph.wasm", import.meta.url),
    () => import("#inlined/policygraph"),
  );

/**
 * Loads the engine. Await it once before anything else; later calls do nothing.
 * It finds its own wasm in Node, a bundler or a plain page, unless `source` says where it is.
 */
export async function init(source?: WasmSource): Promise<void> {
  await load(() => source ?? own());
}
