// The lines of small print that say what a picture's colours mean and how much it shows.

import { ON_HIGHLIGHT, type Palette } from "./palette.js";
import { disc, type Point, stroke } from "./shapes.js";
import type { VectorSheet } from "./surface.js";
import { fitsWidth, setFont, shorten, wrapText, write } from "./text.js";

export interface LegendEntry {
  readonly text: string;
  /** Paints what the text stands for. Without this or a `fill`, the entry is only a remark. */
  readonly swatch?: (sheet: VectorSheet, centre: Point) => void;
  readonly fill?: string;
  readonly outline?: string;
}

export const LEGEND_LINE = 17;
const SWATCH = 15;
const SPACING = 12;

export function highlightEntry(palette: Palette, text: string): LegendEntry {
  return { text, fill: palette.highlight, outline: ON_HIGHLIGHT };
}

/** A narrow picture has no room for the caption beside the legend. */
export function footerHeight(width: number): number {
  return (width < 560 ? 2 : 1) * LEGEND_LINE + 4;
}

export function paintFooter(
  sheet: VectorSheet,
  legend: readonly LegendEntry[],
  caption: string,
): void {
  const { pen, palette, width, height } = sheet;
  const y = height - 8;
  setFont(sheet, 12);
  const text = shorten(caption, fitsWidth(pen, width - 2));
  if (footerHeight(width) > 2 * LEGEND_LINE) {
    write(pen, text, [1, y], palette.muted, "left");
    paintLegend(sheet, legend, y - LEGEND_LINE, width);
  } else {
    write(pen, text, [width - 1, y], palette.muted, "right");
    paintLegend(sheet, legend, y, width - pen.measureText(text).width - SPACING);
  }
}

/** One line, of as many entries as fit. Returns those that are left. */
export function paintLegend(
  sheet: VectorSheet,
  legend: readonly LegendEntry[],
  y: number,
  width: number,
): readonly LegendEntry[] {
  const { pen, palette } = sheet;
  const line = firstLineOf(sheet, legend, width);
  for (const { text, swatch, fill, outline, x } of line) {
    swatch?.(sheet, [x + 5.5, y - 0.5]);
    if (fill) disc(pen, [x + 5.5, y - 0.5], 4.5, fill);
    if (fill && outline) stroke(pen, outline, 1.25);
    write(pen, text, [fill || swatch ? x + SWATCH : x, y], palette.muted, "left");
  }
  return legend.slice(line.length);
}

/** The whole legend, in lines for `paintLegend`. An entry too long for one line goes on in the next. */
export function wrapLegend(sheet: VectorSheet, legend: readonly LegendEntry[]): LegendEntry[][] {
  setFont(sheet, 12);
  const fits = fitsWidth(sheet.pen, sheet.width - SWATCH - 1);
  const pieces = legend.flatMap((entry) =>
    wrapText(entry.text, fits).map((text, index) => (index === 0 ? { ...entry, text } : { text })),
  );
  const lines: LegendEntry[][] = [];
  while (pieces.length > 0) {
    lines.push(pieces.splice(0, firstLineOf(sheet, pieces, sheet.width).length));
  }
  return lines;
}

/** The entries that fit a line, with their x. The first is cut short if it must be. */
function firstLineOf(sheet: VectorSheet, legend: readonly LegendEntry[], width: number) {
  const line: (LegendEntry & { x: number })[] = [];
  setFont(sheet, 12);
  let x = 1;
  for (const entry of legend) {
    const left = entry.fill || entry.swatch ? x + SWATCH : x;
    const fits = fitsWidth(sheet.pen, width - left);
    if (line.length > 0 && !fits(entry.text)) break;
    const text = shorten(entry.text, fits);
    line.push({ ...entry, text, x });
    x = left + sheet.pen.measureText(text).width + SPACING;
  }
  return line;
}
