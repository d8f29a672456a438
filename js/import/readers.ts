// The wasm that reads other tools' files, loaded when first needed.

import { toPolicyGraphError } from "../errors.js";
import instantiate, * as bindings from "../generated/policygraph-import.js";
import { compile, type WasmSource } from "../wasm-source.js";

/** @internal */
export type Readers = typeof bindings;

/** What every call that reads another tool's file takes. */
export interface ReaderOptions {
  /** Where `policygraph-import.wasm` is, if it cannot be found beside the package. */
  readonly wasm?: WasmSource | undefined;
}

let started: Promise<unknown> | undefined;

/** @internal Loads the readers, and turns whatever `work` throws into a `PolicyGraphError`. */
export async function withReaders<T>(
  options: ReaderOptions,
  work: (readers: Readers) => T | Promise<T>,
): Promise<T> {
  started ??= compile(options.wasm ?? new URL("./policygraph-import.wasm", import.meta.url))
    .then((module) => instantiate({ module_or_path: module }))
    .catch((error: unknown) => {
      started = undefined;
      throw error;
    });
  try {
    await started;
    return await work(bindings);
  } catch (thrown) {
    throw toPolicyGraphError(thrown);
  }
}
