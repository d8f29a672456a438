// Which wasm plays an environment. It is the engine, unless one that loads on demand has claimed it.

import { call, type Engine, Owned } from "../base/engine.js";
import { loaded } from "../base/errors.js";
import type { Progress } from "../base/monitor.js";
import type * as Agents from "../generated/policygraph-agents.js";
import type { EnvSpec } from "./specs.js";

/** What every wasm with environments exports. */
export interface Bindings
  extends Pick<Engine, "AgentHandle" | "JobHandle" | "checkSuits" | "environmentFacts"> {
  ReplayHandle: new (
    env: EnvSpec,
    recording: unknown,
  ) => Omit<InstanceType<Engine["ReplayHandle"]>, "sequence">;
  agentInfo(file: Uint8Array, id: string): ReturnType<Engine["agentInfo"]>;
}

export interface Runtime {
  readonly bindings: Bindings & Pick<typeof Agents, "TrainerHandle" | "sensitivity">;
  /** Runs one of the tasks of tasks.ts in a worker that has this wasm. */
  readonly runInWorker?: <Result>(
    task: unknown,
    signal: AbortSignal | undefined,
    onProgress: (progress: Progress) => void,
  ) => Promise<Result>;
}

/** By the environment's id. */
export const runtimes = new Map<string, Runtime>();

let agents: Promise<typeof Agents> | undefined;

/** The bindings that train and probe agents in the engine's environments. They start only once. */
export function startAgents(wasm: WebAssembly.Module | undefined): Promise<typeof Agents> {
  agents ??= loaded(
    "the code that trains and tests agents",
    import("../generated/policygraph-agents.js"),
  )
    .then(async (bindings) => {
      await bindings.default({ module_or_path: wasm });
      return bindings;
    })
    .catch((error: unknown) => {
      agents = undefined;
      throw error;
    });
  return agents;
}

/** Like `call`, with the bindings that play this environment. */
export function callFor<T>(env: EnvSpec, work: (bindings: Bindings) => T): T {
  return call((engine) => work(runtimes.get(env.id)?.bindings ?? engine));
}

export function ownFor<Handle extends { free(): void }>(
  env: EnvSpec,
  what: string,
  create: (bindings: Bindings) => Handle,
): Owned<Handle> {
  return new Owned(what, () => callFor(env, create));
}
