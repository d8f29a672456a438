// A figure as SVG, with no browser.

import { type Figure, typeset } from "../canvas/figure.js";
import { FontMetrics, MEASURED_FONT } from "../canvas/font-metrics.js";
import { DEFAULTS, defaultColours } from "../canvas/palette.js";
import type { Point } from "../canvas/shapes.js";
import type { VectorSheet } from "../canvas/surface.js";
import { SvgPen } from "../canvas/svg-pen.js";

/** That of a saved PNG, which sets the width of the finest lines. */
const PIXEL_RATIO = 3;

/** In the light colours. The size is that of the picture, without its title and key. */
export function renderSvg([width, height]: Point, compose: (sheet: VectorSheet) => Figure) {
  const pen = new SvgPen(new FontMetrics());
  pen.lineCap = "round";
  pen.lineJoin = "round";
  const sheet: VectorSheet = {
    pen,
    width,
    height,
    pixelRatio: PIXEL_RATIO,
    palette: defaultColours(DEFAULTS, false),
    colours: (defaults) => defaultColours(defaults, false),
    fontFamily: MEASURED_FONT,
    time: 0,
  };
  const { size, paint } = typeset(sheet, compose(sheet));
  Array.from(paint(sheet));
  return pen.toParts(...size).join("");
}
