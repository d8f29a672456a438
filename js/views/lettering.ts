import type { Point } from "./shapes.js";
import type { VectorSheet } from "./surface.js";
import type { VectorPen } from "./svg-pen.js";

export function setFont({ pen, fontFamily }: VectorSheet, size: number, weight = 400): void {
  pen.font = `${weight} ${size}px ${fontFamily}`;
}

export function write(
  pen: VectorPen,
  text: string,
  place: Point,
  colour: string,
  align: CanvasTextAlign,
): void {
  pen.fillStyle = colour;
  pen.textAlign = align;
  pen.fillText(text, ...place);
}

export function within(pen: VectorPen, width: number): (text: string) => boolean {
  return (text) => pen.measureText(text).width <= width;
}
