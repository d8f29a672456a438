// A picture with its title, legend and caption. It needs no browser.

import { LEGEND_LINE, type LegendEntry, paintLegend, wrapLegend } from "./legend.js";
import { box, type Point } from "./shapes.js";
import type { VectorSheet } from "./surface.js";
import { fitsWidth, setFont, wrapText, write } from "./text.js";

/** Painting that pauses now and then, so that its caller can yield to the event loop. */
export type PaintSteps = Generator<void, void>;

/** What a saved picture holds. Its words are given as many lines as they need. */
export interface Figure {
  readonly title: string;
  readonly legend: readonly LegendEntry[];
  readonly caption: string;
  /** By default the sheet's. */
  readonly width?: number;
  /** The band of the canvas that is kept. Whatever `paint` puts outside it is cut off. */
  readonly band: { readonly top: number; readonly height: number };
  paint(sheet: VectorSheet): PaintSteps | undefined;
}

const MARGIN = 12;
const TITLE_SIZE = 14;
const TITLE_LINE = 19;
/** Above and below the band. */
const GAP = 8;

/** Puts the title above the band, and the legend and the caption below it. No figure is a blank page. */
export function typeset(sheet: VectorSheet, figure: Figure | null) {
  const width = figure?.width ?? sheet.width;
  const ruler = { ...sheet, width };
  setFont(ruler, TITLE_SIZE, 700);
  const title = wrapText(figure?.title ?? "", fitsWidth(ruler.pen, width - 2));
  const legend = [
    ...wrapLegend(ruler, figure?.legend ?? []),
    ...wrapLegend(ruler, [{ text: figure?.caption ?? "" }]),
  ];
  const bandTop = title.length * TITLE_LINE + GAP;
  const legendTop = bandTop + (figure?.band.height ?? 0) + GAP;
  const height = figure ? Math.ceil(legendTop + legend.length * LEGEND_LINE) : sheet.height;
  const size: Point = [width + 2 * MARGIN, height + 2 * MARGIN];

  function* paint(sheet: VectorSheet): PaintSteps {
    const { pen, palette } = sheet;
    box(pen, [size[0] / 2, size[1] / 2], size, 0, palette.paper);
    if (!figure) return;
    const { band } = figure;
    pen.translate(MARGIN, MARGIN);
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
  return { size, paint };
}
