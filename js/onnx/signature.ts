// Opens an .onnx file, and reads what goes into it and comes out.

import * as check from "../base/check.js";
import { PolicyGraphError } from "../base/errors.js";
import { ownWasm, wasmLoader } from "../base/wasm-source.js";
import { describeModel, embedWeights } from "../generated/policygraph-onnx.js";
import { guard, startRuntime } from "../run/onnx-model.js";
import type { OnnxFileOptions } from "./options.js";

const MAX_MODEL_BYTES = 256 * 2 ** 20;

export interface Input {
  readonly name: string;
  /** With 0 for a size that the model leaves open. Empty if it declares none. */
  readonly shape: readonly number[];
}

export interface Output {
  readonly name: string;
  /** How the model chooses this output from scores: by their maximum, or by a draw from them. */
  readonly choice: "maximum" | "logits" | "probabilities" | null;
  /** What to compute: those scores, or else the output itself. */
  readonly value: string;
  readonly isInteger: boolean;
  /** The names of the inputs that can change the value. */
  readonly inputs: readonly string[];
  /** An operator that makes the value random. */
  readonly randomness: string | null;
}

/** From `src/wasm/onnx/signature.rs`. It leaves out any output that only repeats an input. */
interface Signature {
  readonly inputs: readonly Input[];
  readonly outputs: readonly Output[];
  readonly externalFiles: readonly string[];
}

export interface OpenFile extends Signature {
  readonly runtime: WebAssembly.Module;
  /** With all its weights inside. */
  readonly bytes: Uint8Array;
}

const load = wasmLoader("policygraph-onnx", startRuntime);
const own = () =>
  ownWasm(
    () => new URL("./policygraph-onnx.wasm", import.meta.url),
    () => import("#inlined/policygraph-onnx"),
  );

export async function openFile(source: BufferSource, options: OnnxFileOptions): Promise<OpenFile> {
  let bytes = check.bytes("the model", source, "the bytes of an .onnx file");
  const given = externalData(options.externalData);
  const size = [...given.values()].reduce((sum, { length }) => sum + length, bytes.length);
  if (size > MAX_MODEL_BYTES) {
    const message = `the model has ${size} bytes; the limit is ${MAX_MODEL_BYTES}`;
    throw new PolicyGraphError("limit", message);
  }
  const runtime = await load(() => options.wasm ?? own());
  const read = <T>(work: () => T) => guard("could not be read", work);
  const describe = (): Signature => JSON.parse(read(() => describeModel(bytes)));
  const signature = describe();
  const { externalFiles } = signature;
  for (const name of externalFiles) {
    const data = given.get(name) ?? (externalFiles.length === 1 ? given.get(null) : undefined);
    if (!data) throw new MissingFileError(name);
    bytes = read(() => embedWeights(bytes, name, data));
  }
  return { ...(externalFiles.length > 0 ? describe() : signature), runtime, bytes };
}

/** The command line reads the file, and tries again. */
export class MissingFileError extends PolicyGraphError {
  readonly file: string;

  constructor(file: string) {
    super(
      "invalid-file",
      `the model keeps its weights in ${JSON.stringify(file)}; expected that file as ` +
        "externalData, or a model that PyTorch exported with external_data=False",
    );
    this.file = file;
  }
}

/** By the file's name, or null if it has none. */
function externalData(data: OnnxFileOptions["externalData"] = {}): Map<string | null, Uint8Array> {
  const expected = "a file's bytes, or an object of them by name";
  const isOne = ArrayBuffer.isView(data) || data instanceof ArrayBuffer;
  const files = isOne
    ? [[null, data] as const]
    : Object.entries(check.object("externalData", data, expected));
  return new Map(files.map(([name, it]) => [name, check.bytes("externalData", it, expected)]));
}

/** The inputs that may be the observation, the likeliest first. */
export function observationInputs({ inputs, outputs }: Signature): readonly Input[] {
  const used = inputs.filter(({ name }) => outputs.some((it) => it.inputs.includes(name)));
  const sized = used.filter(({ shape }) => shape.at(-1));
  const likely = [sized, used, inputs].find(({ length }) => length > 0);
  if (!likely) {
    const message = "the ONNX model could not be read: it has no input; expected the observation";
    throw new PolicyGraphError("invalid-file", message);
  }
  const isNamed = ({ name }: Input) => Number(/obs/i.test(name));
  return likely.toSorted((a, b) => isNamed(b) - isNamed(a));
}

/** As messages give it. */
export function spellShape(shape: readonly number[]): string {
  return `[${shape.map((size) => size || "any").join(", ")}]`;
}
