import { call } from "../../base/engine.js";
import { type KitchenOptions, kitchenSpec } from "./kitchen.js";
import type { Position } from "./state.js";

/** One thing that is wrong with a layout. */
export interface LayoutProblem {
  readonly message: string;
  /** The cells that it concerns, if any. */
  readonly cells: readonly Position[];
  /** Whether it stops the kitchen from loading, or from ever scoring. */
  readonly fatal: boolean;
}

/** Says what is malformed, missing or out of reach in a layout. The fatal problems come first. */
export function checkLayout(
  layout: string | BufferSource,
  options: KitchenOptions = {},
): { problems: LayoutProblem[] } {
  const spec = kitchenSpec(layout, options);
  return { problems: call((engine) => engine.reviewKitchen(spec)) };
}
