// Runs ONNX models on this thread, in the second wasm.

import { PolicyGraphError, wrap } from "../base/errors.js";
import instantiate, {
  completeRestart,
  ModelHandle,
  scheduleRestart,
} from "../generated/policygraph-onnx.js";

const ACTION_COUNT = 6;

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

  /** Six outputs for each of the observations, which lie end to end and have this shape. */
  run(observations: Float32Array, shape: readonly number[]): Float32Array {
    if (this.#instance !== instance) {
      this.#handle = read(this.file);
      this.#instance = instance;
    }
    const size = shape.reduce((product, each) => product * each);
    const count = observations.length / size;
    // A lone row would take another matrix routine, whose rounding could change an episode.
    const batch = this.inputShape[0] || Math.max(count, 2);
    const batchShape = Uint32Array.of(batch, ...shape);
    const [input, outputs] = [
      new Float32Array(batch * size),
      new Float32Array(count * ACTION_COUNT),
    ];
    for (let first = 0; first < count; first += batch) {
      input.set(observations.subarray(first * size, (first + batch) * size));
      const rows = guard("could not be run", () =>
        this.#handle.run(batchShape, input, ACTION_COUNT),
      );
      outputs.set(rows.subarray(0, (count - first) * ACTION_COUNT), first * ACTION_COUNT);
    }
    return outputs;
  }

  dispose(): void {
    if (this.#instance === instance) this.#handle.free();
  }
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
