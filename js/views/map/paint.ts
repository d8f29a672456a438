import type { LegendEntry } from "../../canvas/legend.js";
import type { Palette } from "../../canvas/palette.js";
import { arrowhead, box, disc, fill, type Point, polyline, stroke } from "../../canvas/shapes.js";
import type { VectorSheet } from "../../canvas/surface.js";
import { fitsWidth, setFont, shorten, write } from "../../canvas/text.js";
import { actionLegend, actionMarker, paintMarker, traceMarker } from "../actions.js";
import type { Content, Region } from "./content.js";
import { type Frame, LABEL_SIZE, type MapLayout, TICK_SIZE, toPicture } from "./layout.js";
import type { Segment } from "./regions.js";

const TINT = 0.15;
const MARKERS_PER_PATH = 100;
/** In pixels along the episode's path. */
const BETWEEN_ARROWHEADS = 110;

/** What stands out. */
export interface Marks {
  readonly lit: readonly Region[];
  readonly current: readonly Region[];
  /** The current observation, in the unit square. */
  readonly now: Point | null;
  /** Pointed at or focused. */
  readonly active: Region | undefined;
}

export function paintMap(sheet: VectorSheet, content: Content, layout: MapLayout, marks: Marks) {
  const { pen, palette } = sheet;
  const { frame } = layout;
  const markerOf = (action: number) => actionMarker(palette, action, content.actions.length);
  const outline = (regions: readonly Region[], colour: string, width: number) => {
    traceRegions(sheet, frame, regions);
    stroke(pen, colour, width);
  };

  pen.save();
  traceFrame(sheet, frame);
  pen.clip();
  pen.globalAlpha = content.points.size > 0 ? TINT : 1.6 * TINT;
  for (const action of new Set(content.regions.map((region) => region.action))) {
    traceRegions(
      sheet,
      frame,
      content.regions.filter((region) => region.action === action),
    );
    fill(pen, markerOf(action).colour);
  }
  pen.globalAlpha = 1;
  outline(marks.lit, palette.highlight, 5);
  pen.globalAlpha = 0.5;
  paintSegments(sheet, frame, content.borders.minor, palette.muted, 0.6);

  // A path that goes to and fro would bury the observations, so it lies faintly under them.
  const isTangled = zigzags(layout.path);
  if (isTangled) {
    polyline(pen, layout.path);
    stroke(pen, palette.ink, 0.6);
  }

  pen.globalAlpha = 0.8;
  const radius = Math.min(2.3, Math.max(1.5, Math.sqrt(frame.width * frame.height) / 240));
  for (const [action, points] of content.points) {
    const { shape, colour } = markerOf(action);
    for (let first = 0; first < points.length; first += MARKERS_PER_PATH) {
      pen.beginPath();
      for (const point of points.slice(first, first + MARKERS_PER_PATH)) {
        traceMarker(pen, shape, toPicture(frame, point), radius);
      }
      fill(pen, colour);
    }
  }
  pen.globalAlpha = 1;
  paintSegments(sheet, frame, content.borders.major, palette.muted, 1.6);
  if (!isTangled) paintPath(sheet, layout.path);
  paintEnds(sheet, layout.path);
  outline(marks.current, palette.now, 2);
  outline(marks.active ? [marks.active] : [], palette.ink, 2.5);
  pen.restore();

  for (const { text, centre, width, action } of layout.labels) {
    if (content.points.size > 0) {
      pen.globalAlpha = 0.85;
      box(pen, centre, [width + 8, 17], 4, palette.paper);
      pen.globalAlpha = 1;
    }
    if (action !== null) paintMarker(pen, markerOf(action), [centre[0] - width / 2 + 5, centre[1]]);
    setFont(sheet, LABEL_SIZE, 700);
    write(pen, text, [centre[0] + width / 2, centre[1] + 0.5], palette.ink, "right");
  }
  paintAxes(sheet, content, frame);
  if (marks.now) {
    disc(pen, toPicture(frame, marks.now), 6, palette.now);
    stroke(pen, palette.paper, 2);
  }
}

/** On a page the boundaries explain themselves, and room is short. */
export function legendOf(palette: Palette, content: Content, isSaved: boolean): LegendEntry[] {
  const { actions, regions, points, path, borders, hasUnseenCells } = content;
  const line = (text: string, colour: string, width: number): LegendEntry => ({
    text,
    swatch({ pen }, [x, y]) {
      polyline(pen, [
        [x - 5, y],
        [x + 5, y],
      ]);
      stroke(pen, colour, width);
    },
  });
  const legend = actionLegend(palette, actions, [
    ...points.keys(),
    ...regions.map((it) => it.action),
  ]);
  if (path.length > 1) {
    const swatch: LegendEntry["swatch"] = (sheet, [x, y]) => {
      line("", palette.ink, 1.3).swatch?.(sheet, [x, y]);
      paintArrowhead(sheet, [x - 5, y], [x + 6, y]);
    };
    legend.push({ text: "one episode", swatch });
  }
  if (isSaved && borders.major.length > 0)
    legend.push(line("usual action changes", palette.muted, 1.6));
  if (isSaved && borders.minor.length > 0)
    legend.push(line("other boundaries", palette.muted, 0.5));
  const blank: LegendEntry["swatch"] = ({ pen }, centre) => {
    box(pen, centre, [10, 10], 0);
    stroke(pen, palette.muted, 0.75);
  };
  if (hasUnseenCells) legend.push({ text: "no decisions", swatch: blank });
  return legend;
}

function traceFrame({ pen }: VectorSheet, frame: Frame): void {
  box(pen, toPicture(frame, [0.5, 0.5]), [frame.width, frame.height], 0);
}

function traceRegions({ pen }: VectorSheet, frame: Frame, regions: readonly Region[]): void {
  pen.beginPath();
  for (const { corners } of regions) {
    for (const [index, { point }] of corners.entries()) {
      pen[index === 0 ? "moveTo" : "lineTo"](...toPicture(frame, point));
    }
    pen.closePath();
  }
}

function paintSegments(
  { pen }: VectorSheet,
  frame: Frame,
  segments: readonly Segment[],
  colour: string,
  width: number,
): void {
  pen.beginPath();
  for (const [from, to] of segments) {
    pen.moveTo(...toPicture(frame, from));
    pen.lineTo(...toPicture(frame, to));
  }
  stroke(pen, colour, width);
}

function paintArrowhead({ pen, palette }: VectorSheet, tail: Point, tip: Point): void {
  pen.beginPath();
  arrowhead(pen, tail, tip, 8);
  fill(pen, palette.ink);
}

function stepsOf(path: readonly Point[]) {
  return path.slice(1).map((to, at) => {
    const from = path[at] as Point;
    return { from, to, length: Math.hypot(to[0] - from[0], to[1] - from[1]) };
  });
}

/** Whether it turns back at more than one step in ten. */
function zigzags(path: readonly Point[]): boolean {
  const headings = stepsOf(path).map(({ from, to }) =>
    Math.atan2(to[1] - from[1], to[0] - from[0]),
  );
  const turns = headings.filter(
    (heading, at) => Math.cos(heading - (headings[at - 1] ?? heading)) < 0,
  );
  return turns.length > Math.max(5, headings.length / 10);
}

function paintPath(sheet: VectorSheet, path: readonly Point[]): void {
  polyline(sheet.pen, path);
  stroke(sheet.pen, sheet.palette.ink, 1.3);
  let walked = BETWEEN_ARROWHEADS / 2;
  for (const { from, to, length } of stepsOf(path)) {
    walked += length;
    if (walked < BETWEEN_ARROWHEADS) continue;
    paintArrowhead(sheet, from, to);
    walked = 0;
  }
}

function paintEnds({ pen, palette }: VectorSheet, path: readonly Point[]): void {
  const [first, last] = [path[0], path.at(-1)];
  if (!first || !last || path.length < 2) return;
  disc(pen, first, 4.5, palette.paper);
  stroke(pen, palette.ink, 2);
  box(pen, last, [10, 10], 1, palette.ink);
  stroke(pen, palette.paper, 1);
}

function paintAxes(sheet: VectorSheet, { axes: [across, up] }: Content, frame: Frame): void {
  const { pen, palette } = sheet;
  const [left, bottom] = toPicture(frame, [0, 0]);
  traceFrame(sheet, frame);
  stroke(pen, palette.muted, 1);

  setFont(sheet, TICK_SIZE);
  // Labels that would touch the one before, or leave the picture, are dropped.
  let free = 0;
  for (const { at, label } of across.ticks) {
    const [x, half] = [left + at * frame.width, pen.measureText(label).width / 2];
    polyline(pen, [
      [x, bottom],
      [x, bottom + 4],
    ]);
    stroke(pen, palette.muted, 1);
    if (x - half < free || x + half > left + frame.width + 6) continue;
    write(pen, label, [x, bottom + 12], palette.ink, "center");
    free = x + half + 6;
  }
  free = Infinity;
  for (const { at, label } of up.ticks) {
    const y = bottom - at * frame.height;
    polyline(pen, [
      [left - 4, y],
      [left, y],
    ]);
    stroke(pen, palette.muted, 1);
    if (y > free) continue;
    write(pen, label, [left - 7, y], palette.ink, "right");
    free = y - TICK_SIZE - 2;
  }

  setFont(sheet, TICK_SIZE + 1);
  const title = (text: string, room: number, point: Point) =>
    write(pen, shorten(text, fitsWidth(pen, room)), point, palette.ink, "center");
  title(across.title, frame.width, [left + frame.width / 2, bottom + 27]);
  pen.save();
  pen.translate(8, bottom - frame.height / 2);
  pen.rotate(-Math.PI / 2);
  title(up.title, frame.height, [0, 0]);
  pen.restore();
}
