// Shapes for illustrations. They are apart from shapes.ts, which every page loads.

import { at, disc, fill, type Point, polyline, stroke, TURN } from "./shapes.js";
import type { VectorPen } from "./svg-pen.js";

/** The outline of whatever moves, in both colour schemes. */
export const OUTLINE = "#232a36";

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

/** A fixed number from 0 to 1 for each seed, so that scattered things stay where they are. */
export function scatter(seed: number): number {
  return Math.abs(Math.sin(seed * 91.7 + 4.1) * 7919) % 1;
}

/** The point at a distance and a heading, which runs clockwise from the right. */
export function towards([x, y]: Point, heading: number, distance: number): Point {
  return [x + distance * Math.cos(heading), y + distance * Math.sin(heading)];
}

/** Like `at`, and turned clockwise. */
export function turned(
  pen: VectorPen,
  point: Point,
  scale: number,
  angle: number,
  draw: () => void,
): void {
  at(pen, point, scale, () => {
    pen.rotate(angle);
    draw();
  });
}

export function faded(pen: VectorPen, opacity: number, draw: () => void): void {
  pen.save();
  pen.globalAlpha *= opacity;
  draw();
  pen.restore();
}

/** Starts a path through coordinates given as x, y, x, y and so on. */
function trace(pen: VectorPen, coordinates: readonly number[]): void {
  pen.beginPath();
  for (let index = 0; index < coordinates.length; index += 2) {
    pen.lineTo(coordinates[index] ?? 0, coordinates[index + 1] ?? 0);
  }
}

export function polygon(pen: VectorPen, coordinates: readonly number[], colour: string): void {
  trace(pen, coordinates);
  pen.closePath();
  fill(pen, colour);
}

export function line(
  pen: VectorPen,
  coordinates: readonly number[],
  colour: string,
  width: number,
): void {
  trace(pen, coordinates);
  stroke(pen, colour, width);
}

export function dashed(pen: VectorPen, length: number, draw: () => void): void {
  pen.setLineDash([length, 1.4 * length]);
  draw();
  pen.setLineDash([]);
}

/** Points along a circle between two headings. A `VectorPen` has no arcs. */
export function arc(centre: Point, radius: number, from: number, to: number): Point[] {
  return Array.from({ length: 17 }, (_, step) =>
    towards(centre, from + ((to - from) * step) / 16, radius),
  );
}

export function star(
  pen: VectorPen,
  centre: Point,
  [outer, inner]: Point,
  points: number,
  colour: string,
): void {
  const corners = Array.from({ length: 2 * points }, (_, corner) =>
    towards(centre, (corner / points / 2 - 0.25) * TURN, corner % 2 ? inner : outer),
  );
  polyline(pen, corners);
  pen.closePath();
  fill(pen, colour);
}

/** A trail of dust or smoke from the origin to `end`. `phase` moves it along. */
export function puffs(
  pen: VectorPen,
  [x, y]: Point,
  radius: number,
  phase: number,
  colour: string,
): void {
  for (let puff = 0; puff < 4; puff++) {
    const age = (puff + (phase % 1)) / 4;
    faded(pen, 0.95 - 0.7 * age, () =>
      disc(pen, [x * age, y * age * age], radius * (0.4 + 0.6 * age), colour),
    );
  }
}

/** A wheel at the origin that has rolled `distance` to the right. */
export function wheel(pen: VectorPen, radius: number, distance: number, hub: string): void {
  turned(pen, [0, 0], radius / 10, distance / radius, () => {
    disc(pen, [0, 0], 10, OUTLINE);
    disc(pen, [0, 0], 6.2, hub);
    for (const spoke of [0, 1, 2]) {
      line(pen, [0, 0, ...towards([0, 0], (spoke * TURN) / 3, 6)], OUTLINE, 1.3);
    }
    disc(pen, [0, 0], 2, OUTLINE);
  });
}
