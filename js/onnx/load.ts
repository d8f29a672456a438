import * as check from "../base/check.js";
import { PolicyGraphError } from "../base/errors.js";
import { HANDLE, SPEC } from "../base/internal.js";
import { ownWasm, type WasmSource, wasmLoader } from "../base/wasm-source.js";
import { checkKitchen, type Kitchen, startState } from "../envs/overcooked/kitchen.js";
import type { KitchenStateInput } from "../envs/overcooked/state.js";
import { Agent } from "../run/agent.js";
import { Model, startRuntime } from "../run/onnx-model.js";
import { type Encoding, encode } from "./encode.js";

const MAX_MODEL_BYTES = 256 * 2 ** 20;
const ACTIONS = 6;
const MAX_FIXED_BATCH = 4096;
/** Loose enough for a softmax in half precision. */
const SUM_TOLERANCE = 2e-3;
const OUTPUTS = ["logits", "probabilities"] as const;

/** What `loadOnnxAgent` takes. */
export interface OnnxOptions {
  readonly kitchen: Kitchen;
  /** What the six outputs are. By default, probabilities if they look it at the kitchen's start. */
  readonly outputs?: (typeof OUTPUTS)[number] | undefined;
  /** What a graph's `sources` call the agent. Default `onnx`. */
  readonly name?: string | undefined;
  /** Where `policygraph-onnx.wasm` is, if it cannot be found beside the package. */
  readonly wasm?: WasmSource | undefined;
}

/** An agent like any other, which also tells how its model was understood. */
export type OnnxAgent = Agent<KitchenStateInput> & {
  readonly encoding: Encoding;
  readonly outputs: (typeof OUTPUTS)[number];
};

const load = wasmLoader("policygraph-onnx", startRuntime);
const own = () =>
  ownWasm(
    () => new URL("./policygraph-onnx.wasm", import.meta.url),
    () => import("#inlined/policygraph-onnx"),
  );

/** Opens an `.onnx` file. The shape of its input decides the encoding. */
export async function loadOnnxAgent(bytes: BufferSource, options: OnnxOptions): Promise<OnnxAgent> {
  const file = check.bytes("the model", bytes, "the bytes of an .onnx file");
  const kitchen = checkKitchen("kitchen", check.object("options", options).kitchen);
  const name = check.text("name", options.name ?? "onnx", "text");
  if (file.length > MAX_MODEL_BYTES) {
    throw new PolicyGraphError(
      "limit",
      `the model has ${file.length} bytes; the limit is ${MAX_MODEL_BYTES}`,
    );
  }
  const runtime = await load(() => options.wasm ?? own());
  const model = await Model.open({ runtime, bytes: file });
  try {
    const [batch = 0] = model.inputShape;
    if (batch > MAX_FIXED_BATCH) {
      throw new PolicyGraphError(
        "limit",
        `the model's batch is fixed at ${batch}; the limit is ${MAX_FIXED_BATCH}`,
      );
    }
    const encoding: Encoding = kitchen[HANDLE].use((handle) =>
      handle.inferEncoding(Uint32Array.from(model.inputShape)),
    );
    const start = startState(kitchen);
    // Running it now also finds unsupported operators and wrong outputs before any episode does.
    const views = [0, 1].map((player) => encode(start, { kitchen, encoding, player }));
    const areProbabilities = views.every(({ data, shape }) =>
      sumsToOne(model.run(data, shape, ACTIONS)),
    );
    const outputs = check.oneOf(
      "outputs",
      options.outputs ?? (areProbabilities ? "probabilities" : "logits"),
      OUTPUTS,
    );
    const shape = views[0]?.shape ?? [];
    const agent = new Agent(
      kitchen[SPEC],
      { model: { encoding, outputs, shape, actions: ACTIONS } },
      name,
      model,
    );
    return Object.assign(agent, { encoding, outputs });
  } catch (error) {
    model.dispose();
    throw error;
  }
}

function sumsToOne(row: Float32Array): boolean {
  const sum = row.reduce((total, each) => total + each);
  return row.every((each) => each >= 0) && Math.abs(sum - 1) < SUM_TOLERANCE;
}
