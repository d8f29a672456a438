import { invalid, oneOf } from "../base/check.js";
import { PolicyGraphError } from "../base/errors.js";
import { type Figure, type PaintSteps, typeset } from "./figure.js";
import type { Pen, Surface, VectorSheet } from "./surface.js";
import { SvgPen } from "./svg-pen.js";

/** A PNG has three pixels for each CSS pixel. In an SVG, labels stay text. */
export type PictureFormat = "png" | "svg";

/** Pixels for each CSS pixel: enough for print. */
const PNG_SCALE = 3;
const SLICE_MS = 20;

/** Paints a view once more, at its size on the page, into a file. Without a figure it is blank. */
export async function exportFigure(
  surface: Surface,
  format: PictureFormat,
  compose: (sheet: VectorSheet) => Figure | null,
): Promise<Blob> {
  const bitmap = offscreenPen();
  const svg = oneOf("format", format, ["png", "svg"]) === "svg" ? new SvgPen(bitmap) : null;
  const ruler = surface.sheetFor(bitmap, 1);
  const { width, height } = ruler;
  if (width === 0 || height === 0)
    throw invalid("the canvas's size", 0, "a canvas that is on show");
  const { size, paint } = typeset(ruler, compose(ruler));
  const [across, down] = size;
  if (!svg) {
    bitmap.canvas.width = across * PNG_SCALE;
    bitmap.canvas.height = down * PNG_SCALE;
    bitmap.scale(PNG_SCALE, PNG_SCALE);
  }

  const steps = paint(surface.sheetFor(svg ?? bitmap, PNG_SCALE));
  while (!paintFor(SLICE_MS, steps, bitmap)) {
    await new Promise((resume) => setTimeout(resume));
  }
  if (svg) return new Blob(svg.toParts(across, down), { type: "image/svg+xml" });
  const png = await new Promise<Blob | null>((resolve) => bitmap.canvas.toBlob(resolve));
  if (png) return png;
  throw new PolicyGraphError("limit", "the browser cannot make a PNG this large; use SVG");
}

/** An opaque canvas is quick to copy, and one kept in main memory is cheap to read. */
export function offscreenPen(): Pen {
  return document
    .createElement("canvas")
    .getContext("2d", { alpha: false, willReadFrequently: true }) as Pen;
}

/** Carries on painting for about so long. Returns whether the work is done. */
export function paintFor(milliseconds: number, steps: PaintSteps, bitmap: Pen): boolean {
  const end = performance.now() + milliseconds;
  while (!steps.next().done) {
    // A canvas defers drawing until it is read, so reading a pixel makes the time count.
    bitmap.getImageData(0, 0, 1, 1);
    if (performance.now() >= end) return false;
  }
  return true;
}
