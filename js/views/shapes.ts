import type { Pen } from "./surface.js";

export type Point = readonly [x: number, y: number];

export const TURN = 2 * Math.PI;

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** How far an animation has come, from 0 to 1. */
export function progress(time: number, start: number, duration: number): number {
  return duration > 0 ? Math.min(1, Math.max(0, (time - start) / duration)) : 1;
}

/** Runs `draw` with the origin at `place` and lengths multiplied by `scale`. */
export function at(pen: Pen, place: Point, scale: number, draw: () => void): void {
  pen.save();
  pen.translate(...place);
  pen.scale(scale, scale);
  draw();
  pen.restore();
}

export function fill(pen: Pen, colour: string): void {
  pen.fillStyle = colour;
  pen.fill();
}

export function stroke(pen: Pen, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

// Each of the shapes below becomes the current path, so that an outline can follow the fill.

export function oval(pen: Pen, [x, y]: Point, [rx, ry]: Point, colour?: string): void {
  pen.beginPath();
  pen.ellipse(x, y, rx, ry, 0, 0, TURN);
  if (colour) fill(pen, colour);
}

export function disc(pen: Pen, centre: Point, radius: number, colour?: string): void {
  oval(pen, centre, [radius, radius], colour);
}

export function box(
  pen: Pen,
  [x, y]: Point,
  [width, height]: Point,
  radius: number | number[],
  colour?: string,
): void {
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, radius);
  if (colour) fill(pen, colour);
}

export function polyline(pen: Pen, points: readonly Point[]): void {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
}

export function tick(pen: Pen, centre: Point, size: number, colour: string): void {
  at(pen, centre, size, () => {
    polyline(pen, [
      [-0.45, 0.02],
      [-0.12, 0.34],
      [0.45, -0.32],
    ]);
    stroke(pen, colour, 0.26);
  });
}

export interface Lettering {
  readonly size: number;
  readonly fontFamily: string;
  readonly colour: string;
  readonly outline?: string;
}

/** Bold, centred text at any scale. Browsers round tiny font sizes, so a large one is shrunk. */
export function inscribe(pen: Pen, text: string, centre: Point, lettering: Lettering): void {
  at(pen, centre, lettering.size / 40, () => {
    pen.font = `700 40px ${lettering.fontFamily}`;
    pen.textAlign = "center";
    if (lettering.outline) {
      pen.strokeStyle = lettering.outline;
      pen.lineWidth = 9;
      pen.strokeText(text, 0, 2);
    }
    pen.fillStyle = lettering.colour;
    pen.fillText(text, 0, 2);
  });
}
