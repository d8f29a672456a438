import type { VectorPen } from "./svg-pen.js";

export type Point = readonly [x: number, y: number];

export const TURN = 2 * Math.PI;

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** How far an animation has come, from 0 to 1. */
export function progress(time: number, start: number, duration: number): number {
  return duration > 0 ? Math.min(1, Math.max(0, (time - start) / duration)) : 1;
}

/** Runs `draw` with the origin at `point` and lengths multiplied by `scale`. */
export function at(pen: VectorPen, point: Point, scale: number, draw: () => void): void {
  pen.save();
  pen.translate(...point);
  pen.scale(scale, scale);
  draw();
  pen.restore();
}

export function fill(pen: VectorPen, colour: string): void {
  pen.fillStyle = colour;
  pen.fill();
}

export function stroke(pen: VectorPen, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

// Each of the shapes below becomes the current path, so that an outline can follow the fill.

export function oval(pen: VectorPen, [x, y]: Point, [rx, ry]: Point, colour?: string): void {
  pen.beginPath();
  pen.ellipse(x, y, rx, ry, 0, 0, TURN);
  if (colour) fill(pen, colour);
}

export function disc(pen: VectorPen, centre: Point, radius: number, colour?: string): void {
  oval(pen, centre, [radius, radius], colour);
}

export function box(
  pen: VectorPen,
  [x, y]: Point,
  [width, height]: Point,
  radius: number | number[],
  colour?: string,
): void {
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, radius);
  if (colour) fill(pen, colour);
}

export function polyline(pen: VectorPen, points: readonly Point[]): void {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
}

/** A triangle with its tip at `tip`, pointing away from `tail`. */
export function arrowhead(pen: VectorPen, tail: Point, tip: Point, length: number): void {
  const angle = Math.atan2(tip[1] - tail[1], tip[0] - tail[0]);
  const corner = (turn: number): Point => [
    tip[0] - length * Math.cos(angle + turn),
    tip[1] - length * Math.sin(angle + turn),
  ];
  pen.moveTo(...tip);
  pen.lineTo(...corner(0.5));
  pen.lineTo(...corner(-0.5));
  pen.closePath();
}

export function checkmark(pen: VectorPen, centre: Point, size: number, colour: string): void {
  at(pen, centre, size, () => {
    polyline(pen, [
      [-0.45, 0.02],
      [-0.12, 0.34],
      [0.45, -0.32],
    ]);
    stroke(pen, colour, 0.26);
  });
}
