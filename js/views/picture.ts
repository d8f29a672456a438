import { invalid, oneOf } from "../check.js";
import { PolicyGraphError } from "../errors.js";
import { box } from "./shapes.js";
import type { Pen, Surface, VectorSheet } from "./surface.js";
import { SvgPen } from "./svg-pen.js";

/** A PNG has three pixels for each CSS pixel. In an SVG, labels stay text. */
export type PictureFormat = "png" | "svg";

/** Work that stops now and then, so that its caller can let the page breathe. */
export type Strokes = Generator<void, void>;

/** Pixels for each CSS pixel: enough for print. */
const PNG_SCALE = 3;
const MARGIN = 12;
const SLICE_MS = 20;

/** Paints a view once more, at its size on the page, into a file. */
export async function takePicture(
  surface: Surface,
  format: PictureFormat,
  paint: (sheet: VectorSheet) => Strokes | undefined,
): Promise<Blob> {
  const bitmap = offscreenPen();
  const svg = oneOf("format", format, ["png", "svg"]) === "svg" ? new SvgPen(bitmap) : null;
  const { width, height } = surface.sheetFor(bitmap, 1);
  if (width === 0 || height === 0)
    throw invalid("the canvas's size", 0, "a canvas that is on show");
  const [across, down] = [width + 2 * MARGIN, height + 2 * MARGIN];
  if (!svg) {
    bitmap.canvas.width = across * PNG_SCALE;
    bitmap.canvas.height = down * PNG_SCALE;
    bitmap.scale(PNG_SCALE, PNG_SCALE);
  }

  const sheet: VectorSheet = surface.sheetFor(svg ?? bitmap, PNG_SCALE);
  const { pen, palette } = sheet;
  box(pen, [across / 2, down / 2], [across, down], 0, palette.paper);
  pen.translate(MARGIN, MARGIN);
  const strokes = paint(sheet);
  while (strokes && !paintFor(SLICE_MS, strokes, bitmap)) {
    await new Promise((resume) => setTimeout(resume));
  }
  if (svg) return svg.toBlob(across, down);
  const png = await new Promise<Blob | null>((resolve) => bitmap.canvas.toBlob(resolve));
  if (png) return png;
  throw new PolicyGraphError("limit", "the browser cannot make a PNG this large; use SVG");
}

/** Its canvas is opaque, and so quick to copy, and kept in memory, where reading it is cheap. */
export function offscreenPen(): Pen {
  return document
    .createElement("canvas")
    .getContext("2d", { alpha: false, willReadFrequently: true }) as Pen;
}

/** Carries on painting for about so long. Returns whether the work is done. */
export function paintFor(milliseconds: number, strokes: Strokes, bitmap: Pen): boolean {
  const end = performance.now() + milliseconds;
  while (!strokes.next().done) {
    // A canvas only notes its orders until it is read, and would then carry them all out at once.
    bitmap.getImageData(0, 0, 1, 1);
    if (performance.now() >= end) return false;
  }
  return true;
}
