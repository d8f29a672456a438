import { at, type Point } from "./shapes.js";
import type { VectorSheet } from "./surface.js";
import type { VectorPen } from "./svg-pen.js";

export function setFont({ pen, fontFamily }: VectorSheet, size: number, weight = 400): void {
  pen.font = `${weight} ${size}px ${fontFamily}`;
}

export function write(
  pen: VectorPen,
  text: string,
  point: Point,
  colour: string,
  align: CanvasTextAlign,
): void {
  pen.fillStyle = colour;
  pen.textAlign = align;
  pen.fillText(text, ...point);
}

export function fitsWidth(pen: VectorPen, width: number): (text: string) => boolean {
  return (text) => pen.measureText(text).width <= width;
}

/** Cuts a text short, with an ellipsis, until it fits. */
export function shorten(text: string, fits: (text: string) => boolean): string {
  if (fits(text)) return text;
  const letters = [...text].slice(0, 200);
  while (letters.length > 1 && !fits(`${letters.join("")}…`)) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

/** Breaks a text at spaces into lines that fit. A word too long for any line is cut short. */
export function wrapText(text: string, fits: (text: string) => boolean): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(shorten(word, fits));
  }
  return lines;
}

/** At most so many lines. If there are more, the last one counts the rest. */
export function firstLines(lines: readonly string[], most: number): readonly string[] {
  if (lines.length <= most) return lines;
  const kept = Math.max(1, most - 1);
  return [...lines.slice(0, kept), `+${lines.length - kept} more`].slice(0, Math.max(1, most));
}

export interface TextStyle {
  readonly size: number;
  readonly fontFamily: string;
  readonly colour: string;
  readonly outline?: string;
}

/** Bold, centred text at any scale. Browsers round tiny font sizes, so a large one is shrunk. */
export function writeCentred(pen: VectorPen, text: string, centre: Point, style: TextStyle): void {
  at(pen, centre, style.size / 40, () => {
    pen.font = `700 40px ${style.fontFamily}`;
    pen.textAlign = "center";
    if (style.outline) {
      pen.strokeStyle = style.outline;
      pen.lineWidth = 9;
      pen.strokeText(text, 0, 2);
    }
    pen.fillStyle = style.colour;
    pen.fillText(text, 0, 2);
  });
}
