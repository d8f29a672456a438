import { invalid, oneOf } from "../base/check.js";
import { PolicyGraphError } from "../base/errors.js";
import { LEGEND_LINE, type LegendEntry, paintLegend, wrapLegend } from "./legend.js";
import { box } from "./shapes.js";
import type { Pen, Surface, VectorSheet } from "./surface.js";
import { SvgPen } from "./svg-pen.js";
import { fitsWidth, setFont, wrapText, write } from "./text.js";

/** A PNG has three pixels for each CSS pixel. In an SVG, labels stay text. */
export type PictureFormat = "png" | "svg";

/** Painting that pauses now and then, so that its caller can yield to the event loop. */
export type PaintSteps = Generator<void, void>;

/** What a saved picture holds. Its words are given as many lines as they need. */
export interface Figure {
  readonly title: string;
  readonly legend: readonly LegendEntry[];
  readonly caption: string;
  /** The band of the canvas that is kept. Whatever `paint` puts outside it is cut off. */
  readonly band: { readonly top: number; readonly height: number };
  paint(sheet: VectorSheet): PaintSteps | undefined;
}

/** Pixels for each CSS pixel: enough for print. */
const PNG_SCALE = 3;
const MARGIN = 12;
const TITLE_SIZE = 14;
const TITLE_LINE = 19;
/** Above and below the band. */
const GAP = 8;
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
  const figure = compose(ruler);
  const page = figure && typeset(ruler, figure);
  const [across, down] = [width + 2 * MARGIN, (page?.height ?? height) + 2 * MARGIN];
  if (!svg) {
    bitmap.canvas.width = across * PNG_SCALE;
    bitmap.canvas.height = down * PNG_SCALE;
    bitmap.scale(PNG_SCALE, PNG_SCALE);
  }

  const sheet: VectorSheet = surface.sheetFor(svg ?? bitmap, PNG_SCALE);
  const { pen, palette } = sheet;
  box(pen, [across / 2, down / 2], [across, down], 0, palette.paper);
  pen.translate(MARGIN, MARGIN);
  const steps = page?.paint(sheet);
  while (steps && !paintFor(SLICE_MS, steps, bitmap)) {
    await new Promise((resume) => setTimeout(resume));
  }
  if (svg) return svg.toBlob(across, down);
  const png = await new Promise<Blob | null>((resolve) => bitmap.canvas.toBlob(resolve));
  if (png) return png;
  throw new PolicyGraphError("limit", "the browser cannot make a PNG this large; use SVG");
}

/** Puts the title above the band, and the legend and the caption below it. */
function typeset(ruler: VectorSheet, figure: Figure) {
  const { width } = ruler;
  const { band } = figure;
  setFont(ruler, TITLE_SIZE, 700);
  const title = wrapText(figure.title, fitsWidth(ruler.pen, width - 2));
  const legend = [
    ...wrapLegend(ruler, figure.legend),
    ...wrapLegend(ruler, [{ text: figure.caption }]),
  ];
  const bandTop = title.length * TITLE_LINE + GAP;
  const legendTop = bandTop + band.height + GAP;

  function* paint(sheet: VectorSheet): PaintSteps {
    const { pen, palette } = sheet;
    setFont(sheet, TITLE_SIZE, 700);
    for (const [line, text] of title.entries()) {
      write(pen, text, [1, (line + 0.5) * TITLE_LINE], palette.ink, "left");
    }
    for (const [line, entries] of legend.entries()) {
      paintLegend(sheet, entries, legendTop + (line + 0.5) * LEGEND_LINE, width);
    }
    pen.save();
    box(pen, [width / 2, bandTop + band.height / 2], [width, band.height], 0);
    pen.clip();
    pen.translate(0, bandTop - band.top);
    yield* figure.paint(sheet) ?? [];
    pen.restore();
  }
  return { height: legendTop + legend.length * LEGEND_LINE, paint };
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
