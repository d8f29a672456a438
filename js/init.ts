import { startEngine } from "./engine.js";
import { compile, type WasmSource } from "./wasm-source.js";

let started: Promise<void> | undefined;

/**
 * Loads the engine. Await it once before anything else; later calls do nothing.
 * It finds its own wasm in Node, a bundler or a plain page, unless `source` says where it is.
 */
export function init(source?: WasmSource): Promise<void> {
  started ??= compile(source ?? new URL("./policygraph.wasm", import.meta.url))
    .then(startEngine)
    .catch((error: unknown) => {
      started = undefined;
      throw error;
    });
  return started;
}
