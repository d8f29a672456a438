import { highlightEntry, type LegendEntry } from "../../canvas/legend.js";
import { ON_HIGHLIGHT, type Palette } from "../../canvas/palette.js";
import { arrowhead, at, box, fill, mix, type Point, stroke } from "../../canvas/shapes.js";
import type { VectorSheet } from "../../canvas/surface.js";
import { fitsWidth, setFont, shorten, write } from "../../canvas/text.js";
import { allOf, percent, someOf } from "../../canvas/words.js";
import type { PolicyGraph } from "../../core/graph.js";
import type { Routine } from "../../core/routine.js";
import { actionMarker, paintMarker } from "../actions.js";
import {
  ACTION_BAND,
  type Arrow,
  actionOf,
  FONT_SIZE,
  INSET,
  type LabelledBox,
  LINE_HEIGHT,
  PADDING,
  type SummaryLayout,
} from "./layout.js";
import { type Box, between, type Curve, distance, passesThrough } from "./route.js";

const RADIUS = 6;

/** What stands out, as positions among the stops. */
export interface Marks {
  /** Null if no state is current, and -1 if it is not among the stops. */
  readonly current: number | null;
  readonly lit: ReadonlySet<number>;
  readonly litLabel: string;
  /** Pointed at or focused. */
  readonly active: number | null;
}

export function caption({ stops, shown }: Routine, { stats }: PolicyGraph): string {
  const steps = `${percent(shown)} of ${allOf(stats.decisions, "step")}`;
  return `Showing ${someOf(stops.length, stats.nodes, "state")}, ${steps}`;
}

export function paintSummary(
  sheet: VectorSheet,
  graph: PolicyGraph,
  layout: SummaryLayout,
  marks: Marks,
): void {
  const { pen } = sheet;
  at(pen, [0, 0], layout.scale, () => {
    pen.translate(...INSET);
    // The commonest go on top.
    for (const arrow of layout.arrows.toReversed()) paintArrow(sheet, arrow, marks);
    pen.globalAlpha = 1;
    paintProbabilities(sheet, layout);
    for (const stop of layout.boxes.keys()) paintStop(sheet, graph, layout, stop, marks);
    for (const terminus of layout.termini) paintTerminus(sheet, terminus);
  });
}

/** What the marks of the moment and the dashes mean. */
export function legendOf(palette: Palette, { arrows }: SummaryLayout, marks: Marks): LegendEntry[] {
  const legend: LegendEntry[] = [];
  if (marks.current === -1) {
    legend.push({ text: "now elsewhere", fill: palette.paper, outline: palette.now });
  } else if (marks.current !== null) legend.push({ text: "now", fill: palette.now });
  if (marks.lit.size > 0) legend.push(highlightEntry(palette, marks.litLabel));
  if (arrows.some(({ dashed }) => dashed)) legend.push({ text: "dashes skip states" });
  return legend;
}

function paintArrow({ pen, palette }: VectorSheet, arrow: Arrow, marks: Marks): void {
  const { curves, weight } = arrow;
  const [, , second, tip] = curves.at(-1) as Curve;
  const lineWidth = mix(0.5, 4, weight);
  const head = 6 + 1.3 * lineWidth;
  // The line stops where the arrowhead begins, or it would blunt the tip.
  const end = between(tip, second, (0.85 * head) / Math.max(head, distance(tip, second)));

  const aside = marks.active !== null && arrow.from !== marks.active && arrow.to !== marks.active;
  const isNext = arrow.from >= 0 && arrow.from === marks.current;
  const colour = isNext ? palette.now : palette.muted;
  pen.globalAlpha = aside ? 0.12 : Math.min(1, isNext ? 1 : mix(0.4, 1.4, weight));
  pen.lineCap = "butt";
  pen.beginPath();
  for (const [index, curve] of curves.entries()) {
    if (index === 0) pen.moveTo(...curve[0]);
    pen.bezierCurveTo(...curve[1], ...curve[2], ...(index === curves.length - 1 ? end : curve[3]));
  }
  pen.setLineDash(arrow.dashed ? [4, 3] : []);
  stroke(pen, colour, lineWidth);
  pen.setLineDash([]);
  pen.beginPath();
  arrowhead(pen, second, tip, head);
  fill(pen, colour);
}

/** Beside each arrow, where it touches no box and no other figure. */
function paintProbabilities(sheet: VectorSheet, { arrows, boxes, termini }: SummaryLayout): void {
  const { pen, palette } = sheet;
  const taken: Box[] = [...boxes, ...termini, ...boxes.map(({ badge }) => badge)];
  const overlap = (a: Box, b: Box, axis: 0 | 1) =>
    2 * Math.abs(a.centre[axis] - b.centre[axis]) < a.size[axis] + b.size[axis];
  const lines = arrows.flatMap(({ curves }) => curves.map(([a, , , b]) => [a, b] as const));
  setFont(sheet, 10);
  for (const { probability, curves } of arrows) {
    if (probability === null) continue;
    const text = percent(probability);
    const size: Point = [pen.measureText(text).width + 2, 11];
    const lengthOf = (curve: Curve) => distance(curve[0], curve[3]);
    const [a, , , b] = curves.toSorted((x, y) => lengthOf(y) - lengthOf(x))[0] as Curve;
    const left: Point = [(b[1] - a[1]) / distance(a, b), (a[0] - b[0]) / distance(a, b)];
    const gap = 3.5 + (Math.abs(left[0]) * size[0] + Math.abs(left[1]) * size[1]) / 2;
    const places = [gap, -gap].flatMap((shift) =>
      [0.42, 0.3, 0.55].map((share): Box => {
        const [x, y] = between(a, b, share);
        return { centre: [x + shift * left[0], y + shift * left[1]], size };
      }),
    );
    const place = places.find(
      (it) =>
        !taken.some((other) => overlap(it, other, 0) && overlap(it, other, 1)) &&
        !lines.some(([from, to]) => passesThrough(from, to, it.centre, size)),
    );
    if (!place) continue;
    taken.push(place);
    write(pen, text, place.centre, palette.muted, "center");
  }
}

function paintStop(
  sheet: VectorSheet,
  graph: PolicyGraph,
  { routine, boxes }: SummaryLayout,
  index: number,
  marks: Marks,
): void {
  const { pen, palette } = sheet;
  const [stop, place] = [routine.stops[index], boxes[index]];
  if (!stop || !place) return;
  const { centre, size, lines, badge } = place;
  const [[x, y], [width, height]] = [centre, size];
  const [current, lit] = [index === marks.current, marks.lit.has(index)];
  const action = actionOf(graph, stop);
  const marker = actionMarker(palette, action.position, graph.vocabulary.actions.length);

  box(pen, centre, size, RADIUS, current ? palette.now : lit ? palette.highlight : palette.paper);
  const foot = y + (height - ACTION_BAND.height) / 2;
  box(pen, [x, foot], [width, ACTION_BAND.height], [0, 0, RADIUS, RADIUS], palette.paper);
  pen.globalAlpha = 0.2;
  fill(pen, marker.colour);
  pen.globalAlpha = 1;
  box(pen, centre, size, RADIUS);
  if (index === marks.active) stroke(pen, palette.ink, 3);
  else if (current) stroke(pen, lit ? palette.highlight : palette.now, 3);
  else stroke(pen, lit ? palette.ink : marker.colour, 1.25);

  const ink = current ? palette.paper : lit ? ON_HIGHLIGHT : palette.ink;
  const [left, right] = [x - width / 2 + PADDING[0], x + width / 2 - PADDING[0]];
  setFont(sheet, FONT_SIZE);
  for (const [line, text] of lines.entries()) {
    const offset = (line - (lines.length - 1) / 2) * LINE_HEIGHT - ACTION_BAND.height / 2;
    write(pen, text, [left, y + 2 + offset], ink, "left");
  }

  if (action.position >= 0) paintMarker(pen, marker, [left + 5, foot]);
  setFont(sheet, FONT_SIZE, 700);
  const room = right - left - ACTION_BAND.marker - ACTION_BAND.share + 1;
  const phrase = shorten(action.phrase, fitsWidth(pen, room));
  write(pen, phrase, [left + ACTION_BAND.marker, foot + 0.5], palette.ink, "left");
  setFont(sheet, FONT_SIZE);
  write(pen, action.share, [right, foot + 0.5], palette.ink, "right");

  box(pen, badge.centre, badge.size, 6.5, palette.paper);
  stroke(pen, current ? palette.now : marker.colour, 1);
  setFont(sheet, 10, 700);
  write(pen, percent(stop.share), [badge.centre[0], badge.centre[1] + 0.5], palette.ink, "center");
}

function paintTerminus(sheet: VectorSheet, { centre, size, lines }: LabelledBox): void {
  const { pen, palette } = sheet;
  box(pen, centre, size, 12, palette.ink);
  for (const [line, text] of lines.entries()) {
    setFont(sheet, FONT_SIZE, line === 0 ? 700 : 400);
    const y = centre[1] + 0.5 + (line - (lines.length - 1) / 2) * LINE_HEIGHT;
    write(pen, text, [centre[0], y], palette.paper, "center");
  }
}
