// Matches a model's input to an environment's observation.

import { PolicyGraphError } from "../base/errors.js";
import type { EnvId } from "../envs/features/types.js";
import { type Kitchen, startState } from "../envs/overcooked/kitchen.js";
import { product } from "../run/onnx-model.js";
import type { ModelInput } from "../run/specs.js";
import {
  axesOf,
  ENCODINGS,
  type Encoding,
  encode,
  encodingShape,
  type Planes,
  reorder,
} from "./encode.js";
import { type Input, spellShape } from "./signature.js";

const MAX_FIXED_BATCH = 4096;
const PROBES = 16;
/** Of the smallest kitchen. */
const MIN_CELLS = 12;

/** Known here, so that finding a model's environment loads none of them. */
export const SPACES: Readonly<Record<EnvId, { features: number; actions: number }>> = {
  "CartPole-v1": { features: 4, actions: 2 },
  "MountainCar-v0": { features: 2, actions: 3 },
  "LunarLander-v3": { features: 8, actions: 4 },
};

/** A model's input, as an environment would feed it. */
export interface Match {
  /** The environment's id, or `kitchen`. */
  readonly env: EnvId | "kitchen";
  readonly actions: number;
  readonly encoding: Encoding | "features";
  /** Whether the input would also take the kitchen's width and height the other way round. */
  readonly fitsTransposed?: boolean;
  readonly input: Input;
  readonly layout: ModelInput;
  /** Observations to try the model on, end to end. */
  readonly probes: Float32Array;
}

export function matchFeatures(env: EnvId, input: Input): Match | undefined {
  const { features: size, actions } = SPACES[env];
  const shape = shapeOfRun(input.shape.length > 0 ? input.shape : [0, 0], [size]);
  // Scattered, at scales from 1 down to 0.01.
  const probes = Float32Array.from(
    { length: PROBES * size },
    (_, at) => Math.sin((at + 1) ** 2) * 0.01 ** (at / (PROBES * size)),
  );
  const layout = shape && { shape, size };
  return layout && { env, actions, encoding: "features", input, layout, probes };
}

export function matchKitchen(kitchen: Kitchen, input: Input, planes?: Planes): Match | undefined {
  for (const encoding of ENCODINGS) {
    const sizes = encodingShape(kitchen, encoding);
    const size = product(sizes);
    const [axes, last] = [axesOf(sizes, planes), sizes.length - 1];
    // The planes come last, or first as in PyTorch. An open size says nothing of the encoding.
    const forms = [axes, [last, ...axes.slice(0, -1)]]
      .filter((order) => input.shape.at(order.indexOf(last) - order.length) === sizes[last])
      .map((order) => ({ order, wanted: order.map((axis) => sizes[axis] ?? 0) }));
    // Nor does a flat input say in which order its planes lie.
    if (planes && input.shape.at(-1) === size) forms.push({ order: axes, wanted: [size] });
    for (const { order, wanted } of forms) {
      const shape = shapeOfRun(input.shape, wanted);
      if (!shape) continue;
      const transposed = order.map((axis) => sizes[axis < last ? 1 - axis : axis] ?? 0);
      const start = startState(kitchen);
      const views = [0, 1].map((player) => encode(start, { kitchen, encoding, player }).data);
      return {
        env: "kitchen",
        actions: 6,
        encoding,
        fitsTransposed: Boolean(shapeOfRun(input.shape, transposed)),
        input,
        layout: { shape, size, order: reorder(sizes, order) },
        probes: Float32Array.from(views.flatMap((view) => [...view])),
      };
    }
  }
  return undefined;
}

/** What `matchKitchen` expects, in words. */
export function kitchenShapes(kitchen: Kitchen, planes?: Planes): string {
  const shapes = ENCODINGS.map((encoding) => {
    const sizes = encodingShape(kitchen, encoding);
    return spellShape([0, ...axesOf(sizes, planes).map((axis) => sizes[axis] ?? 0)]);
  });
  return `${shapes.slice(0, -1).join(", ")} or ${shapes.at(-1)}`;
}

/** Whether some kitchen has an encoding of this shape. */
export function isKitchenInput({ shape }: Input): boolean {
  const [depths, last] = [[26, 20], shape.at(-1) ?? 0];
  const isFlat = (depth: number) => last >= MIN_CELLS * depth && last % depth === 0;
  const isGrid = (depth: number) => shape.length >= 3 && [last, shape.at(-3)].includes(depth);
  return last === 62 || last === 96 || depths.some((depth) => isGrid(depth) || isFlat(depth));
}

/**
 * The shape to run the model with, if its input ends in one observation's. Before that it may have
 * a batch, and axes of size 1.
 */
function shapeOfRun(declared: readonly number[], wanted: readonly number[]): number[] | undefined {
  const leading = declared.length - wanted.length;
  if (leading < 0 || leading > 3) return undefined;
  const [batch = 0] = declared;
  const shape = [...Array.from({ length: leading }, (_, axis) => (axis ? 1 : batch)), ...wanted];
  if (declared.some((size, axis) => size !== 0 && size !== shape[axis])) return undefined;
  if (leading > 0 && batch > MAX_FIXED_BATCH) {
    const message = `the model's batch is fixed at ${batch}; the limit is ${MAX_FIXED_BATCH}`;
    throw new PolicyGraphError("limit", message);
  }
  return shape;
}
