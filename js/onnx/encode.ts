import * as check from "../base/check.js";
import { HANDLE } from "../base/internal.js";
import { checkKitchen, type Kitchen } from "../envs/overcooked/kitchen.js";
import type { KitchenStateInput } from "../envs/overcooked/state.js";
import { product } from "../run/onnx-model.js";
import { stateText } from "../run/state-text.js";

export const ENCODINGS = ["planes26", "planes20", "features62", "features96"] as const;
export const PLANES = ["width-height", "height-width"] as const;

/** Overcooked-AI's 26 planes and 96 features, and its 20 planes and 62 features of 2019. */
export type Encoding = (typeof ENCODINGS)[number];

/** The order of a kitchen's two axes in an encoding with planes. */
export type Planes = (typeof PLANES)[number];

/** What `encode` takes. */
export interface EncodeOptions {
  readonly kitchen: Kitchen;
  readonly encoding: Encoding;
  /** Default `width-height`. */
  readonly planes?: Planes | undefined;
  /** Default 0. */
  readonly player?: number | undefined;
}

/** A state as a model sees it. The last axis runs fastest. */
export function encode(
  state: KitchenStateInput,
  options: EncodeOptions,
): { shape: number[]; data: Float32Array } {
  const kitchen = checkKitchen("kitchen", check.object("options", options).kitchen);
  const encoding = check.oneOf("encoding", options.encoding, ENCODINGS);
  const [text, player] = [stateText(state), check.player(options.player ?? 0)];
  const planes = check.oneOf("planes", options.planes ?? "width-height", PLANES);
  const sizes = encodingShape(kitchen, encoding);
  const data = kitchen[HANDLE].use((handle) => handle.encode(encoding, text, player));
  const axes = axesOf(sizes, planes);
  const order = reorder(sizes, axes);
  return {
    shape: axes.map((axis) => sizes[axis] ?? 0),
    data: order ? Float32Array.from(order, (at) => data[at] ?? 0) : data,
  };
}

/** @internal As the engine writes it: width, height and planes, or one axis of features. */
export function encodingShape(kitchen: Kitchen, encoding: Encoding): number[] {
  return Array.from(kitchen[HANDLE].use((handle) => handle.encodingShape(encoding)));
}

/** @internal The engine's axes, in the order that is asked for. */
export function axesOf(sizes: readonly number[], planes: Planes | undefined): number[] {
  return sizes.length > 1 && planes === "height-width" ? [1, 0, 2] : [...sizes.keys()];
}

/** @internal Where each value comes from, once the axes are in this order. Undefined if none moves. */
export function reorder(sizes: readonly number[], axes: readonly number[]): number[] | undefined {
  if (axes.every((axis, at) => axis === at)) return undefined;
  let order = [0];
  for (const axis of axes) {
    const stride = product(sizes.slice(axis + 1));
    const offsets = Array.from({ length: sizes[axis] ?? 0 }, (_, index) => index * stride);
    order = order.flatMap((start) => offsets.map((offset) => start + offset));
  }
  return order;
}
