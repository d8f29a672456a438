// The wasm of these environments, on this thread.

import { call } from "../../base/engine.js";
import instantiate, * as bindings from "../../generated/policygraph-envs.js";
import { type Runtime, runtimes } from "../../run/runtime.js";
import { envIds } from "./types.js";

export async function startEnvs(
  module: WebAssembly.Module,
  workers: Omit<Runtime, "bindings"> = {},
): Promise<void> {
  await instantiate({ module_or_path: module });
  for (const id of envIds) runtimes.set(id, { bindings, ...workers });
}

export function callEnvs<T>(work: (envs: typeof bindings) => T): T {
  return call(() => work(bindings));
}
