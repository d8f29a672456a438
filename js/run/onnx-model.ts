// Runs ONNX models on this thread, in the second wasm.

import { PolicyGraphError, wrap } from "../base/errors.js";
import instantiate, {
  completeRestart,
  ModelHandle,
  scheduleRestart,
} from "../generated/policygraph-onnx.js";
import type { ModelInput } from "./specs.js";

/** All that a worker needs to run a model. */
export interface ModelFile {
  readonly runtime: WebAssembly.Module;
  readonly bytes: Uint8Array;
  /** The names of the observation, and of the value to compute. */
  readonly input: string;
  readonly output: string;
}

/** Counts restarts. Each one takes the handles of all open models with it. */
let instance = 0;

export function startRuntime(module: WebAssembly.Module): Promise<unknown> {
  return instantiate({ module_or_path: module });
}

export class Model {
  readonly file: ModelFile;
  #handle: ModelHandle;
  #instance = instance;

  private constructor(file: ModelFile) {
    this.file = file;
    this.#handle = read(file);
  }

  static async open(file: ModelFile): Promise<Model> {
    await startRuntime(file.runtime);
    return new Model(file);
  }

  /** `width` numbers for each of the observations, which lie end to end. */
  run(observations: Float32Array, { shape, size, order }: ModelInput, width: number): Float32Array {
    const count = observations.length / size;
    // A lone row would take another matrix routine, whose rounding could change an episode.
    const sizes = shape.map((each) => each || Math.max(count, 2));
    const batch = product(sizes) / size;
    const [input, outputs] = [new Float32Array(batch * size), new Float32Array(count * width)];
    for (let first = 0; first < count; first += batch) {
      const part = observations.subarray(first * size, (first + batch) * size);
      input.set(
        order ? part.map((_, at) => part[at - (at % size) + (order[at % size] ?? 0)] ?? 0) : part,
      );
      const rows = this.#runOnce(sizes, input, batch);
      if (rows.length !== batch * width) {
        const found = `it gave ${rows.length} numbers; expected ${batch * width}`;
        throw wrap("invalid-file", "the ONNX model could not be run", found);
      }
      outputs.set(rows.subarray(0, (count - first) * width), first * width);
    }
    return outputs;
  }

  /** The shape of all that it gives for this many zeros. */
  outputShape(sizes: readonly number[], batch: number): number[] {
    this.#runOnce(sizes, new Float32Array(product(sizes)), batch);
    return Array.from(this.#handle.outputShape());
  }

  #runOnce(sizes: readonly number[], input: Float32Array, batch: number): Float32Array {
    if (this.#instance !== instance) {
      this.#handle = read(this.file);
      this.#instance = instance;
    }
    return guard("could not be run", () => this.#handle.run(Uint32Array.from(sizes), input, batch));
  }

  dispose(): void {
    if (this.#instance === instance) this.#handle.free();
  }
}

export function product(sizes: readonly number[]): number {
  return sizes.reduce((total, each) => total * each, 1);
}

function read({ bytes, input, output }: ModelFile): ModelHandle {
  return guard("could not be read", () => new ModelHandle(bytes, input, output));
}

/** Makes a call into the runtime, and restarts that if it crashes. */
export function guard<T>(failure: string, work: () => T): T {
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
