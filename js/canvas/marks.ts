// The marks of the actions that a graph expects, each about half a unit across.

import { box, disc, fill, polyline, stroke } from "./shapes.js";
import type { VectorSheet } from "./surface.js";

/** Rarer actions would only be clutter. */
const LEAST_PROBABILITY = 0.04;

/** A mark's area grows with its probability. The size is 0 for a mark that is left out. */
export function markSize(probability: number): number {
  return probability < LEAST_PROBABILITY ? 0 : 0.25 + 0.75 * Math.sqrt(probability);
}

/** Fills the current path, with a halo that keeps it legible on any background. */
export function finishMark({ pen, palette }: VectorSheet): void {
  stroke(pen, palette.paper, 0.08);
  fill(pen, palette.flow);
}

export function drawArrow(sheet: VectorSheet): void {
  polyline(sheet.pen, [
    [0, -0.085],
    [0.22, -0.085],
    [0.22, -0.21],
    [0.48, 0],
    [0.22, 0.21],
    [0.22, 0.085],
    [0, 0.085],
  ]);
  sheet.pen.closePath();
  finishMark(sheet);
}

export function drawPause(sheet: VectorSheet): void {
  const { pen, palette } = sheet;
  disc(pen, [0, 0], 0.18);
  finishMark(sheet);
  for (const x of [-0.05, 0.05]) box(pen, [x, 0], [0.055, 0.17], 0.015, palette.paper);
}
