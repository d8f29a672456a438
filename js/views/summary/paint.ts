import { footerHeight, highlightEntry, type LegendEntry } from "../../canvas/legend.js";
import { KINDS, kindColour, ON_HIGHLIGHT, type Palette } from "../../canvas/palette.js";
import { arrowhead, at, box, fill, mix, type Point, stroke } from "../../canvas/shapes.js";
import type { VectorSheet } from "../../canvas/surface.js";
import { firstLines, fitsWidth, setFont, shorten, write } from "../../canvas/text.js";
import { allOf, percent, someOf, stateLabels } from "../../canvas/words.js";
import type { PolicyGraph } from "../../core/graph.js";
import type { Routine, RoutineMove } from "../../core/routine.js";
import { type Curve, Ring, type Slot } from "./ring.js";

const FONT_SIZE = 12;
const LINE_HEIGHT = 14;
const PADDING: Point = [7, 5];
const WIDEST_LABEL = 190;
/** A picture larger than this is magnified, so that it can be read from the back of a room. */
const ROOMY: Point = [800, 380];
const LARGEST_SCALE = 1.7;
/** Room for the outlines, and at the top for the shares. */
const INSET: Point = [3, 9];

/** A routine, fitted to a picture. */
export interface SummaryLayout {
  readonly routine: Routine;
  readonly ring: Ring;
  readonly slots: readonly Slot[];
  readonly lines: number;
  /** Whether the value of "speed: 1 to 2" has a line of its own, as it would otherwise be cut off. */
  readonly split: boolean;
  /** From the ring's lengths to the picture's. */
  readonly scale: number;
}

/** What stands out, as positions among the stops. */
export interface Marks {
  /** Null if no state is current, and -1 if it is not among the stops. */
  readonly current: number | null;
  readonly lit: ReadonlySet<number>;
  readonly litLabel: string;
  /** Pointed at or focused. */
  readonly active: number | null;
}

/** Asks the graph for as many stops as there is room to label. */
export function layOut(sheet: VectorSheet, graph: PolicyGraph): SummaryLayout {
  const { pen, width, height } = sheet;
  const { variables } = graph.vocabulary;
  const scale = Math.max(1, Math.min(LARGEST_SCALE, width / ROOMY[0], height / ROOMY[1]));
  const area: Point = [
    width / scale - 2 * INSET[0],
    (height - footerHeight(width)) / scale - INSET[1] - 4,
  ];
  const widestWith = (split: boolean) =>
    variables.reduce((most, { values }, index) => {
      setFont(sheet, FONT_SIZE, index === 0 ? 700 : 400);
      const texts = values.slice(0, 100).flatMap(({ label }) => linesOf(label, split));
      return Math.max(most, ...texts.map((text) => pen.measureText(text).width));
    }, 40);
  const across = (share: number) => Math.min(WIDEST_LABEL, area[0] * share - 2 * PADDING[0]);
  const room = Math.floor((area[1] * 0.4 - 2 * PADDING[1]) / LINE_HEIGHT);
  // A box may be a little wider than usual, if its labels are then whole.
  const split =
    2 * variables.length <= room &&
    widestWith(true) < across(0.45) &&
    widestWith(false) > across(0.4);
  const lines = Math.max(1, Math.min(variables.length * (split ? 2 : 1), room));
  const ring = new Ring(area, [
    Math.min(widestWith(split), across(split ? 0.45 : 0.4)) + 2 * PADDING[0],
    lines * LINE_HEIGHT + 2 * PADDING[1] + 2,
  ]);
  const routine = graph.routine({ limit: ring.capacity });
  return { routine, ring, slots: ring.slots(routine.stops.length), lines, split, scale };
}

function linesOf(label: string, split: boolean): string[] {
  const colon = split ? label.indexOf(": ") : -1;
  return colon < 0 ? [label] : [label.slice(0, colon + 1), label.slice(colon + 2)];
}

/** The position among the stops of the box at a point of the picture, or -1. */
export function stopAt({ ring, slots, scale }: SummaryLayout, point: Point): number {
  const covers = ({ centre }: Slot, axis: 0 | 1) =>
    Math.abs(point[axis] / scale - INSET[axis] - centre[axis]) <= ring.box[axis] / 2;
  return slots.findIndex((slot) => covers(slot, 0) && covers(slot, 1));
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
    for (const move of layout.routine.moves.toReversed()) paintMove(sheet, layout, move, marks);
    pen.globalAlpha = 1;
    for (const stop of layout.slots.keys()) paintStop(sheet, graph, layout, stop, marks);
  });
}

export function legendOf(palette: Palette, { moves }: Routine, marks: Marks): LegendEntry[] {
  const legend: LegendEntry[] = [];
  if (marks.current === -1) {
    legend.push({ text: "now off this loop", fill: palette.paper, outline: palette.now });
  } else if (marks.current !== null) legend.push({ text: "now", fill: palette.now });
  if (marks.lit.size > 0) legend.push(highlightEntry(palette, marks.litLabel));
  legend.push({ text: "%: time spent" });
  if (moves.some(({ skipped }) => skipped > 0)) legend.push({ text: "dashes skip states" });
  return legend;
}

function curveOf({ routine, ring, slots }: SummaryLayout, { from, to }: RoutineMove): Curve | null {
  const [start, end] = [slots[from], slots[to]];
  if (!start || !end) return null;
  const neighbours = [1, slots.length - 1].includes(Math.abs(from - to));
  const twoWay = routine.moves.some((other) => other.from === to && other.to === from);
  return neighbours
    ? ring.hop(start, end, twoWay ? 8 : 0)
    : ring.chord(start, end, twoWay ? 12 : 0);
}

function paintMove(
  sheet: VectorSheet,
  layout: SummaryLayout,
  move: RoutineMove,
  marks: Marks,
): void {
  const { pen, palette } = sheet;
  const curve = curveOf(layout, move);
  if (!curve) return;
  const [start, first, second, tip] = curve;
  const weight = Math.sqrt(move.share / (layout.routine.moves[0]?.share ?? 1));
  const lineWidth = mix(0.5, 5.5, weight);
  const head = 6 + 1.3 * lineWidth;
  // The line stops where the arrowhead begins, or it would blunt the tip.
  const back = (0.85 * head) / Math.max(head, Math.hypot(tip[0] - second[0], tip[1] - second[1]));
  const end: Point = [mix(tip[0], second[0], back), mix(tip[1], second[1], back)];

  const aside = marks.active !== null && move.from !== marks.active && move.to !== marks.active;
  const colour = move.from === marks.current ? palette.now : palette.flow;
  pen.globalAlpha = aside ? 0.12 : move.from === marks.current ? 0.9 : mix(0.3, 0.8, weight);
  pen.lineCap = "butt";
  pen.beginPath();
  pen.moveTo(...start);
  if (first[0] === second[0] && first[1] === second[1]) pen.lineTo(...end);
  else pen.bezierCurveTo(...first, ...second, ...end);
  pen.setLineDash(move.skipped > 0 ? [3, 3] : []);
  stroke(pen, colour, lineWidth);
  pen.setLineDash([]);
  pen.beginPath();
  arrowhead(pen, second, tip, head);
  fill(pen, colour);
}

function paintStop(
  sheet: VectorSheet,
  { vocabulary }: PolicyGraph,
  { routine, ring, slots, lines, split }: SummaryLayout,
  index: number,
  marks: Marks,
): void {
  const { pen, palette } = sheet;
  const [stop, centre, [variable]] = [
    routine.stops[index],
    slots[index]?.centre,
    vocabulary.variables,
  ];
  if (!stop || !centre || !variable) return;
  const [[x, y], [width, height]] = [centre, ring.box];
  const [current, lit] = [index === marks.current, marks.lit.has(index)];
  const kind = variable.values.findIndex(({ name }) => name === stop.state[variable.name]);
  const colour = variable.values.length > KINDS ? palette.flow : kindColour(palette, kind);

  box(pen, centre, ring.box, 8, current ? palette.now : lit ? palette.highlight : palette.paper);
  if (!current && !lit) {
    pen.globalAlpha = 0.12;
    fill(pen, colour);
    pen.globalAlpha = 1;
  }
  if (index === marks.active) stroke(pen, palette.ink, 3);
  else if (current) stroke(pen, lit ? palette.highlight : palette.now, 3.5);
  else stroke(pen, lit ? palette.ink : colour, 1.25);

  const ink = current ? palette.paper : lit ? ON_HIGHLIGHT : palette.ink;
  const labels = stateLabels(vocabulary, stop.state).map((label) => linesOf(label, split));
  const shown = firstLines(labels.flat(), lines);
  shown.forEach((label, line) => {
    setFont(sheet, FONT_SIZE, line < (labels[0]?.length ?? 1) ? 700 : 400);
    const point: Point = [x, y + 2 + (line - (shown.length - 1) / 2) * LINE_HEIGHT];
    write(pen, shorten(label, fitsWidth(pen, width - 2 * PADDING[0] + 1)), point, ink, "center");
  });

  setFont(sheet, 10, 700);
  const share = percent(stop.share);
  const badgeWidth = pen.measureText(share).width + 8;
  const badge: Point = [x - width / 2 + 7 + badgeWidth / 2, y - height / 2 - 1];
  box(pen, badge, [badgeWidth, 13], 6.5, palette.paper);
  stroke(pen, current ? palette.now : colour, 1);
  write(pen, share, [badge[0], badge[1] + 0.5], palette.ink, "center");
}
