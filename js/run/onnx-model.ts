// Runs ONNX models on this thread, in the second wasm.

import type { Owned } from "../base/engine.js";
import { PolicyGraphError, wrap } from "../base/errors.js";
import type { QueueHandle } from "../generated/policygraph.js";
import instantiate, {
  completeRestart,
  ModelHandle,
  scheduleRestart,
} from "../generated/policygraph-onnx.js";
import type { AgentSpec } from "./specs.js";

/** All that a worker needs to run a model. */
export interface ModelFile {
  readonly runtime: WebAssembly.Module;
  readonly bytes: Uint8Array;
}

/** Counts restarts. Each one takes the handles of all open models with it. */
let instance = 0;

export function startRuntime(module: WebAssembly.Module): Promise<unknown> {
  return instantiate({ module_or_path: module });
}

export class Model {
  readonly file: ModelFile;
  /** Batch first, with 0 for a size that the model leaves open. */
  readonly inputShape: readonly number[];
  #handle: ModelHandle;
  #instance = instance;

  private constructor(file: ModelFile) {
    this.file = file;
    this.#handle = read(file);
    this.inputShape = Array.from(this.#handle.inputShape());
  }

  static async open(file: ModelFile): Promise<Model> {
    await startRuntime(file.runtime);
    return new Model(file);
  }

  /** An output for each action and observation. The observations lie end to end and have this shape. */
  run(observations: Float32Array, shape: readonly number[], actions: number): Float32Array {
    if (this.#instance !== instance) {
      this.#handle = read(this.file);
      this.#instance = instance;
    }
    const size = shape.reduce((product, each) => product * each);
    const count = observations.length / size;
    // A lone row would take another matrix routine, whose rounding could change an episode.
    const batch = this.inputShape[0] || Math.max(count, 2);
    const batchShape = Uint32Array.of(batch, ...shape);
    const [input, outputs] = [new Float32Array(batch * size), new Float32Array(count * actions)];
    for (let first = 0; first < count; first += batch) {
      input.set(observations.subarray(first * size, (first + batch) * size));
      const rows = guard("could not be run", () => this.#handle.run(batchShape, input, actions));
      outputs.set(rows.subarray(0, (count - first) * actions), first * actions);
    }
    return outputs;
  }

  dispose(): void {
    if (this.#instance === instance) this.#handle.free();
  }
}

/** Runs a model on the observations that wait in its queue. */
export function consult(
  model: Model | undefined,
  agent: AgentSpec | undefined,
  queue: Owned<QueueHandle>,
): void {
  if (!model || typeof agent !== "object" || !("model" in agent)) return;
  const observations = queue.use((handle) => handle.observations());
  if (observations.length === 0) return;
  const outputs = model.run(observations, agent.model.shape, agent.model.actions);
  queue.use((handle) => handle.answerOutputs(outputs));
}

function read({ bytes }: ModelFile): ModelHandle {
  return guard("could not be read", () => new ModelHandle(bytes));
}

function guard<T>(failure: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (typeof cause === "string") throw wrap("invalid-file", `the ONNX model ${failure}`, cause);
    instance++;
    scheduleRestart();
    completeRestart();
    const message = `the ONNX model ${failure}: it is damaged, or needs too much memory`;
    throw new PolicyGraphError("invalid-file", message, { cause });
  }
}
