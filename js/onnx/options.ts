import type { WasmSource } from "../base/wasm-source.js";
import type { Kitchen } from "../envs/overcooked/kitchen.js";
import type { BuiltInEnv } from "../run/environment.js";
import type { Planes } from "./encode.js";

export const OUTPUTS = ["logits", "probabilities", "q-values", "action"] as const;

/** What a model's policy is given as. */
export type OnnxOutputs = (typeof OUTPUTS)[number];

export const CHOICES = ["greedy", "sample"] as const;

/** How an agent turns its model's scores into an action. */
export type Choose = (typeof CHOICES)[number];

/** What it takes to open a model's file. */
export interface OnnxFileOptions {
  /**
   * The weights, if they were saved in a second file, such as `model.onnx.data`. Give several files
   * by their names.
   */
  readonly externalData?: BufferSource | Readonly<Record<string, BufferSource>> | undefined;
  /** Where `policygraph-onnx.wasm` is, if it cannot be found beside the package. */
  readonly wasm?: WasmSource | undefined;
}

/** How to read a model, and how to play by it. */
export interface OnnxAgentOptions extends OnnxFileOptions {
  /** Default `greedy`, except that in a kitchen logits and probabilities are sampled. */
  readonly choose?: Choose | undefined;
  /** What the policy is given as. By default the outputs tell, though Q-values pass for logits. */
  readonly outputs?: OnnxOutputs | undefined;
  /** The order of a kitchen's axes. Default `width-height`; JaxMARL's is `height-width`. */
  readonly planes?: Planes | undefined;
  /** What a graph's `sources` call the agent. Default `onnx`. */
  readonly name?: string | undefined;
  /** Hears of each guess that an option would settle, such as that Q-values are logits. */
  readonly onNote?: ((note: string) => void) | undefined;
}

/** What `loadOnnxAgent` takes. */
export interface OnnxEnvOptions<Env extends BuiltInEnv = BuiltInEnv> extends OnnxAgentOptions {
  readonly env: Env;
}

/** The same, with a kitchen as `kitchen`. */
export interface OnnxOptions extends OnnxAgentOptions {
  readonly kitchen: Kitchen;
}
