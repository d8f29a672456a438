// How every picture shows an action: by a colour and a shape, so that neither is needed alone.

import type { Action } from "../base/vocabulary.js";
import type { LegendEntry } from "../canvas/legend.js";
import type { Palette } from "../canvas/palette.js";
import { fill, type Point, TURN } from "../canvas/shapes.js";
import type { VectorPen } from "../canvas/svg-pen.js";

export interface Marker {
  readonly colour: string;
  /** 0 is a disc. */
  readonly shape: number;
}

/** Corners at equal angles from `turn`, at each of the radii in turn. */
function star(corners: number, turn: number, ...radii: number[]): Point[] {
  return Array.from({ length: corners }, (_, corner) => {
    const [angle, radius = 1] = [TURN * (turn + corner / corners), radii[corner % radii.length]];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

/** Of about equal area. */
const SHAPES = [
  null,
  star(4, 1 / 8, 1.25),
  star(3, 0, 1.45),
  star(4, 0, 1.3),
  star(3, 1 / 2, 1.45),
  star(8, 1 / 8, 1.6, 0.6),
  star(10, 0, 1.5, 0.65),
  star(3, 1 / 4, 1.45),
];

/** By an action's position among `count`. Past eight, colours recur with other shapes. */
export function actionMarker(palette: Palette, action: number, count: number): Marker {
  // The first and third colours are the easiest to tell apart.
  const slot = count === 2 ? 2 * action : action;
  return {
    colour: palette[`action-${(slot % SHAPES.length) + 1}` as keyof Palette] ?? palette.muted,
    shape: action < 0 ? 0 : (slot + Math.floor(slot / SHAPES.length)) % SHAPES.length,
  };
}

/** Adds a shape to the current path. */
export function traceMarker(pen: VectorPen, shape: number, [x, y]: Point, radius: number): void {
  const corners = SHAPES[shape];
  if (!corners) {
    pen.moveTo(x + radius, y);
    pen.ellipse(x, y, radius, radius, 0, 0, TURN);
    return;
  }
  for (const [index, [dx, dy]] of corners.entries()) {
    pen[index === 0 ? "moveTo" : "lineTo"](x + radius * dx, y + radius * dy);
  }
  pen.closePath();
}

export function paintMarker(pen: VectorPen, marker: Marker, centre: Point, radius = 4.25): void {
  pen.beginPath();
  traceMarker(pen, marker.shape, centre, radius);
  fill(pen, marker.colour);
}

export function markerEntry(text: string, marker: Marker): LegendEntry {
  return { text, swatch: ({ pen }, centre) => paintMarker(pen, marker, centre) };
}

/** Entries for the actions at these positions, in the vocabulary's order. */
export function actionLegend(
  palette: Palette,
  actions: readonly Action[],
  shown: Iterable<number>,
): LegendEntry[] {
  const isShown = new Set(shown);
  return actions.flatMap(({ phrase }, action) =>
    isShown.has(action) ? markerEntry(phrase, actionMarker(palette, action, actions.length)) : [],
  );
}
