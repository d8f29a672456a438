// The bulk of the picture: every node and link that is on show.

import type { PaintSteps } from "../../canvas/figure.js";
import { ON_HIGHLIGHT } from "../../canvas/palette.js";
import { arrowhead, fill, mix, type Point, stroke } from "../../canvas/shapes.js";
import type { VectorSheet } from "../../canvas/surface.js";
import type { GraphLayout, Simplified } from "../../core/layout.js";
import { traceMarker } from "../actions.js";
import { type Camera, screenPoint } from "./camera.js";
import type { Colouring } from "./colouring.js";

export interface Drawing {
  readonly layout: GraphLayout;
  readonly kept: Simplified;
  readonly colouring: Colouring;
  /** Nodes that stand out, while the rest fade. */
  readonly marked: Uint32Array | null;
}

/** Long paths, and lines wider than a pixel, are many times slower to paint. */
const MARKS_PER_PATH = 100;
const PATHS_BETWEEN_PAUSES = 5;
const MOST_WIDE_LINKS = 300;
/** In pixels. A shorter link has no room for an arrowhead. */
const SHORTEST_ARROW = 30;
const FADED = 0.3;

export function radiusOf({ nodes: { share } }: GraphLayout, camera: Camera, node: number): number {
  const weight = ((share[node] ?? 0) / (share[0] || 1)) ** 0.4;
  return mix(2, 12, weight) * Math.min(1.8, Math.max(0.3, camera.scale ** 0.55));
}

export function* paintDrawing(sheet: VectorSheet, drawing: Drawing, camera: Camera): PaintSteps {
  const { pen, palette } = sheet;
  const { layout, kept, colouring, marked } = drawing;
  yield* paintLinks(sheet, drawing, camera);

  const inSight = (node: number) => sides(sheet, screenPoint(camera, layout, node)) === 0;
  const addNode = (node: number, least: number) => {
    const { shape } = colouring.marker(palette, colouring.groupOf(node));
    const radius = Math.max(least, radiusOf(layout, camera, node));
    traceMarker(pen, shape, screenPoint(camera, layout, node), radius);
  };
  // The busiest nodes are painted last, on top.
  yield* inBatches(kept.nodes, (batch) => {
    const nodes = batch.filter(inSight);
    pen.globalAlpha = marked ? FADED : 1;
    for (const group of new Set(Array.from(nodes, colouring.groupOf))) {
      pen.beginPath();
      for (const node of nodes) if (colouring.groupOf(node) === group) addNode(node, 0);
      fill(pen, colouring.marker(palette, group).colour);
    }
  });
  pen.globalAlpha = 1;
  const least = (marked?.length ?? 0) > MOST_WIDE_LINKS ? 1.5 : 3;
  yield* inBatches(marked ?? new Uint32Array(), (batch) => {
    for (const [margin, colour] of [
      [0.8, ON_HIGHLIGHT],
      [0, palette.highlight],
    ] as const) {
      pen.beginPath();
      for (const node of batch.filter(inSight)) {
        addNode(node, Math.max(least, radiusOf(layout, camera, node)) + margin);
      }
      fill(pen, colour);
    }
  });
}

function* paintLinks(
  sheet: VectorSheet,
  { layout, kept, marked }: Drawing,
  camera: Camera,
): PaintSteps {
  const { pen, palette, pixelRatio } = sheet;
  const { from, to, share } = layout.links;
  const weightOf = (link: number) => Math.sqrt((share[link] ?? 0) / (share[0] ?? 1));
  const endsOf = (link: number): [Point, Point] | null => {
    const start = screenPoint(camera, layout, from[link] ?? 0);
    const end = screenPoint(camera, layout, to[link] ?? 0);
    return sides(sheet, start) & sides(sheet, end) ? null : [start, end];
  };
  const strength = marked ? 0.5 : 1;
  // The more lines cross a pixel, the fainter each must be.
  const faint = Math.min(
    0.2,
    Math.max(0.05, (22 * camera.scale ** 0.4) / kept.links.length ** 0.5),
  );

  pen.lineCap = "butt";
  yield* inBatches(kept.links.subarray(MOST_WIDE_LINKS), (batch) => {
    pen.globalAlpha = Math.min(1, strength * faint * pixelRatio);
    pen.beginPath();
    for (const link of batch) {
      const ends = endsOf(link);
      if (!ends) continue;
      pen.moveTo(...ends[0]);
      pen.lineTo(...ends[1]);
    }
    stroke(pen, palette.flow, 1 / pixelRatio);
  });
  yield* inBatches(kept.links.subarray(0, MOST_WIDE_LINKS), (batch) => {
    for (const link of batch) {
      const [ends, weight] = [endsOf(link), weightOf(link)];
      if (!ends) continue;
      pen.globalAlpha = strength * mix(faint, 0.8, weight);
      const gap = radiusOf(layout, camera, to[link] ?? 0);
      const width = mix(0.8, 4 * Math.min(1, camera.scale ** 0.3), weight);
      paintArrow(sheet, ends, gap, width, palette.flow);
    }
  });
}

/** Paints an arrow from one point to `gap` short of another. */
export function paintArrow(
  { pen }: VectorSheet,
  [start, end]: readonly [Point, Point],
  gap: number,
  width: number,
  colour: string,
): void {
  const length = Math.hypot(end[0] - start[0], end[1] - start[1]);
  const head = length - gap < SHORTEST_ARROW ? 0 : 5 + 1.3 * width;
  const shortOf = (distance: number): Point => {
    const share = Math.max(0, 1 - distance / (length || 1));
    return [mix(start[0], end[0], share), mix(start[1], end[1], share)];
  };
  pen.beginPath();
  pen.moveTo(...start);
  pen.lineTo(...shortOf(gap + 0.85 * head));
  stroke(pen, colour, width);
  if (head === 0) return;
  pen.beginPath();
  arrowhead(pen, start, shortOf(gap), head);
  fill(pen, colour);
}

/** Paints the list from its end to its start, with a pause after every few batches. */
function* inBatches(list: Uint32Array, paint: (batch: Uint32Array) => void): PaintSteps {
  for (let end = list.length, paths = 1; end > 0; end -= MARKS_PER_PATH, paths++) {
    paint(list.subarray(Math.max(0, end - MARKS_PER_PATH), end));
    if (paths % PATHS_BETWEEN_PAUSES === 0) yield;
  }
}

/** One bit for each side of the sheet that a point lies well beyond. */
function sides({ width, height }: VectorSheet, [x, y]: Point): number {
  const reach = 24;
  return (
    (x < -reach ? 1 : 0) |
    (x > width + reach ? 2 : 0) |
    (y < -reach ? 4 : 0) |
    (y > height + reach ? 8 : 0)
  );
}
