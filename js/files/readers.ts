// The wasm that reads other tools' files, loaded when first needed.

import { toPolicyGraphError } from "../base/errors.js";
import { ownWasm, type WasmSource, wasmLoader } from "../base/wasm-source.js";
import instantiate, * as bindings from "../generated/policygraph-import.js";

/** @internal */
export type Readers = typeof bindings;

/** What every call that reads another tool's file takes. */
export interface ReaderOptions {
  /** Where `policygraph-import.wasm` is, if it cannot be found beside the package. */
  readonly wasm?: WasmSource | undefined;
}

const load = wasmLoader("policygraph-import", (module) => instantiate({ module_or_path: module }));
const own = () =>
  ownWasm(
    () => new URL("./policygraph-import.wasm", import.meta.url),
    () => import("#inlined/policygraph-import"),
  );

/** @internal Returns the compiled module, which a worker can take as its `wasm`. */
export function loadReaders(options: ReaderOptions): Promise<WebAssembly.Module> {
  return load(() => options.wasm ?? own());
}

/** @internal Loads the readers, and turns whatever `work` throws into a `PolicyGraphError`. */
export async function withReaders<T>(
  options: ReaderOptions,
  work: (readers: Readers) => T | Promise<T>,
): Promise<T> {
  await loadReaders(options);
  try {
    return await work(bindings);
  } catch (thrown) {
    throw toPolicyGraphError(thrown);
  }
}
