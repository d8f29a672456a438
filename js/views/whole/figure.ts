import type { Figure } from "../../canvas/figure.js";
import { highlightEntry } from "../../canvas/legend.js";
import type { VectorSheet } from "../../canvas/surface.js";
import { someOf } from "../../canvas/words.js";
import { type Camera, contains, screenPoint } from "./camera.js";
import type { Content } from "./content.js";
import { paintDrawing } from "./drawing.js";
import { frameOf, legendOf, paintOverlay } from "./overlay.js";

/** The graph as it is saved, without the marks of one moment: the current state and its trail. */
export function wholeFigure(
  { width, height, palette }: VectorSheet,
  { scene, drawing, overlay }: Content,
  camera: Camera,
): Figure {
  const { layout, kept } = drawing;
  const frame = frameOf(width, height);
  const inFrame = kept.nodes.filter((node) => contains(frame, screenPoint(camera, layout, node)));
  const isDetail = inFrame.length < kept.nodes.length;
  const colouredBy = drawing.colouring.title;
  const legend = legendOf(palette, drawing, overlay);
  const query = scene.search?.trim();
  if (overlay.highlightLabel !== null) {
    legend.push(highlightEntry(palette, overlay.highlightLabel + (query ? ` for “${query}”` : "")));
  }

  return {
    title: `${isDetail ? "Part of the" : "The"} policy graph${colouredBy ? `, coloured by ${colouredBy}` : ""}`,
    legend,
    // The view's own caption counts what lies outside the frame too.
    caption: isDetail
      ? `Showing ${someOf(inFrame.length, layout.nodes.share.length, "state")}`
      : overlay.caption,
    band: frame,
    *paint(sheet) {
      yield* paintDrawing(sheet, drawing, camera);
      paintOverlay(sheet, drawing, camera, { ...overlay, current: null, trail: [] });
    },
  };
}
