// The lines of small print that say what a picture's colours mean and how much it shows.

import { setFont, within, write } from "./lettering.js";
import { disc, stroke } from "./shapes.js";
import type { VectorSheet } from "./surface.js";
import { shorten } from "./words.js";

export interface KeyEntry {
  readonly text: string;
  /** Without one, the entry is only a remark. */
  readonly fill?: string;
  readonly outline?: string;
}

export const KEY_LINE = 17;
const SWATCH = 15;
const SPACING = 12;

/** A narrow picture has no room for the caption beside the key. */
export function footerHeight(width: number): number {
  return (width < 560 ? 2 : 1) * KEY_LINE + 4;
}

export function paintFooter(sheet: VectorSheet, key: readonly KeyEntry[], caption: string): void {
  const { pen, palette, width, height } = sheet;
  const y = height - 8;
  setFont(sheet, 12);
  const text = shorten(caption, within(pen, width - 2));
  if (footerHeight(width) > 2 * KEY_LINE) {
    write(pen, text, [1, y], palette.muted, "left");
    paintKey(sheet, key, y - KEY_LINE, width);
  } else {
    write(pen, text, [width - 1, y], palette.muted, "right");
    paintKey(sheet, key, y, width - pen.measureText(text).width - SPACING);
  }
}

/** One line, of as many entries as fit. Returns those that are left. */
export function paintKey(
  sheet: VectorSheet,
  key: readonly KeyEntry[],
  y: number,
  width: number,
): readonly KeyEntry[] {
  const { pen, palette } = sheet;
  setFont(sheet, 12);
  let x = 1;
  for (const [index, { text, fill, outline }] of key.entries()) {
    const left = fill ? x + SWATCH : x;
    const fits = within(pen, width - left);
    if (index > 0 && !fits(text)) return key.slice(index);
    if (fill) disc(pen, [x + 5.5, y - 0.5], 4.5, fill);
    if (fill && outline) stroke(pen, outline, 1.25);
    const shown = shorten(text, fits);
    write(pen, shown, [left, y], palette.muted, "left");
    x = left + pen.measureText(shown).width + SPACING;
  }
  return [];
}
