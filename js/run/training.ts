// Runs a training on this thread, whether that is a worker or the caller's.

import { Owned } from "../base/engine.js";
import { type BetweenSlices, SLICE_MS } from "../base/monitor.js";
import { runtimes, startAgents } from "./runtime.js";
import type { EnvSpec, TrainingProgress } from "./specs.js";

/** A `TrainingSpec` of src/api/. */
export interface TrainingSpec {
  readonly env: EnvSpec;
  /** Trains for the engine's environments. Any other trains in the wasm that plays it. */
  readonly wasm?: WebAssembly.Module;
}

export async function trainAgent(
  spec: TrainingSpec,
  betweenSlices: BetweenSlices<TrainingProgress>,
): Promise<{ saved: Uint8Array; progress: TrainingProgress }> {
  const { TrainerHandle } = runtimes.get(spec.env.id)?.bindings ?? (await startAgents(spec.wasm));
  const trainer = new Owned("trainer", () => new TrainerHandle(spec));
  const progress = () => trainer.use((handle) => handle.progress());
  try {
    while (!trainer.use((handle) => handle.advance(SLICE_MS))) await betweenSlices(progress());
    return { progress: progress(), saved: trainer.finish((handle) => handle.finish()) };
  } finally {
    trainer.dispose();
  }
}
