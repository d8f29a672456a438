// What is painted afresh in every frame, over the drawing.

import {
  footerHeight,
  highlightEntry,
  LEGEND_LINE,
  type LegendEntry,
  paintFooter,
  paintLegend,
} from "../../canvas/legend.js";
import { ON_HIGHLIGHT, type Palette } from "../../canvas/palette.js";
import { box, disc, mix, type Point, stroke } from "../../canvas/shapes.js";
import type { VectorSheet } from "../../canvas/surface.js";
import { firstLines, fitsWidth, setFont, shorten, write } from "../../canvas/text.js";
import { markerEntry } from "../actions.js";
import { type Area, type Camera, screenPoint } from "./camera.js";
import { type Drawing, paintArrow, radiusOf } from "./drawing.js";

/** All but `groups` are positions among the layout's nodes. */
export interface Overlay {
  readonly current: number | null;
  /** The oldest first, with null for a state that the layout lacks. */
  readonly trail: readonly (number | null)[];
  readonly lit: Iterable<number>;
  /** Those of the colouring that have a node on show. */
  readonly groups: readonly number[];
  /** What the highlight colour stands for, if it is in use. */
  readonly highlightLabel: string | null;
  readonly caption: string;
}

const MOST_LINKS_TRACED = 12;
const LABEL_LINE = 15;
const WIDEST_LEGEND_ENTRY = 200;

function legendHeight(width: number): number {
  return (width < 560 ? 2 : 1) * LEGEND_LINE + 2;
}

/** The part of a canvas that the legend and the footer leave to the graph. */
export function frameOf(width: number, height: number): Area {
  const top = legendHeight(width);
  return { left: 0, top, width, height: Math.max(1, height - top - footerHeight(width)) };
}

export function paintOverlay(
  sheet: VectorSheet,
  { layout }: Drawing,
  camera: Camera,
  overlay: Overlay,
): void {
  const { pen, palette } = sheet;
  const point = (node: number) => screenPoint(camera, layout, node);
  const radius = (node: number, least: number) => Math.max(least, radiusOf(layout, camera, node));
  for (const node of overlay.lit) {
    disc(pen, point(node), radius(node, 4), palette.highlight);
    stroke(pen, ON_HIGHLIGHT, 1);
  }

  const { trail, current } = overlay;
  trail.forEach((node, index) => {
    const before = trail[index - 1] ?? null;
    if (node === null || before === null || node === before) return;
    const recency = (index + 1) / trail.length;
    pen.globalAlpha = mix(0.15, 0.95, recency);
    paintArrow(sheet, [point(before), point(node)], 2, mix(1, 3, recency), palette.now);
  });
  pen.globalAlpha = 1;
  if (current !== null) {
    disc(pen, point(current), radius(current, 5) + 3.5, palette.paper);
    stroke(pen, palette.now, 1.5);
    disc(pen, point(current), radius(current, 5) + 0.5, palette.now);
  }
}

/** What the nodes' colours and sizes mean. */
export function legendOf(
  palette: Palette,
  { colouring }: Drawing,
  { groups }: Overlay,
): LegendEntry[] {
  return [
    ...groups.map((group) => markerEntry(colouring.label(group), colouring.marker(palette, group))),
    { text: "(bigger is busier)" },
  ];
}

/** The legend above the frame and the footer below it, which cover whatever spills out. */
export function paintMargins(sheet: VectorSheet, drawing: Drawing, overlay: Overlay): void {
  const { pen, palette, width, height } = sheet;
  const { top, height: inner } = frameOf(width, height);
  box(pen, [width / 2, top / 2], [width + 2, top], 0, palette.paper);
  box(
    pen,
    [width / 2, (top + inner + height + 1) / 2],
    [width + 2, height + 1 - top - inner],
    0,
    palette.paper,
  );

  setFont(sheet, 12);
  const brief = fitsWidth(pen, WIDEST_LEGEND_ENTRY);
  let legend: readonly LegendEntry[] = legendOf(palette, drawing, overlay).map((entry, index) => ({
    ...entry,
    // Of labels such as "speed: 1 to 2", only the first needs to name the variable.
    text: shorten(index > 0 ? entry.text.replace(/^.*?: /, "") : entry.text, brief),
  }));
  for (let y = 8; y < top; y += LEGEND_LINE) legend = paintLegend(sheet, legend, y, width);

  const footer: LegendEntry[] = [];
  if (overlay.current !== null) footer.push({ text: "now", fill: palette.now });
  if (overlay.highlightLabel !== null) footer.push(highlightEntry(palette, overlay.highlightLabel));
  paintFooter(sheet, footer, overlay.caption);
}

/** Rings a node and traces its commonest ways out. */
export function paintActive(
  sheet: VectorSheet,
  { layout, kept }: Drawing,
  camera: Camera,
  node: number,
): void {
  const { pen, palette } = sheet;
  const { from, to, share } = layout.links;
  const links: number[] = [];
  for (let link = from.indexOf(node); link >= 0; link = from.indexOf(node, link + 1)) {
    if (links.length < MOST_LINKS_TRACED && kept.links.includes(link)) links.push(link);
  }
  const centre = screenPoint(camera, layout, node);
  for (const link of links) {
    const [target, weight] = [to[link] ?? 0, (share[link] ?? 0) / (share[links[0] ?? 0] ?? 1)];
    const ends = [centre, screenPoint(camera, layout, target)] as const;
    paintArrow(sheet, ends, radiusOf(layout, camera, target), mix(0.75, 3, weight), palette.ink);
  }
  disc(pen, centre, radiusOf(layout, camera, node) + 3);
  stroke(pen, palette.ink, 2);
}

/** A card beside a point, on the side where there is more room. Its first line is a heading. */
export function paintLabel(sheet: VectorSheet, [x, y]: Point, text: readonly string[]): void {
  const { pen, palette, width, height } = sheet;
  const lines = firstLines(text, Math.floor((height - 16) / LABEL_LINE));
  const font = (line: number) => setFont(sheet, 12, line === 0 ? 700 : 400);
  const widths = lines.map((line, index) => {
    font(index);
    return pen.measureText(line).width;
  });
  const [gap, padding] = [36, 9];
  const room = Math.max(x, width - x) - gap - 2 * padding - 1;
  const size: Point = [
    Math.min(room, Math.max(...widths)) + 2 * padding,
    lines.length * LABEL_LINE + 12,
  ];
  const left = x > width / 2 ? x - gap - size[0] : x + gap;
  const top = Math.max(1, Math.min(height - size[1] - 1, y - size[1] / 2));
  box(pen, [left + size[0] / 2, top + size[1] / 2], size, 8, palette.paper);
  stroke(pen, palette.muted, 1);
  lines.forEach((line, index) => {
    font(index);
    const point: Point = [left + padding, top + 7 + (index + 0.5) * LABEL_LINE];
    write(pen, shorten(line, fitsWidth(pen, room)), point, palette.ink, "left");
  });
}
