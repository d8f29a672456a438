import { ON_HIGHLIGHT } from "../../canvas/palette.js";
import { box, checkmark, disc, mix, type Point, stroke } from "../../canvas/shapes.js";
import type { VectorSheet } from "../../canvas/surface.js";
import { fitsWidth, setFont, shorten, wrapText, write, writeCentred } from "../../canvas/text.js";
import { percent } from "../../canvas/words.js";
import type { Diagram, Lane, Outcome } from "./diagram.js";
import { fitLabel, fitPhrases } from "./words.js";

/** Where the columns and rows fall on a canvas of some size. */
export interface Geometry {
  readonly narrow: boolean;
  readonly fontSize: number;
  readonly origin: Point;
  readonly originRadius: number;
  readonly laneLeft: number;
  readonly laneRight: number;
  readonly outcomeX: number;
  readonly rowHeight: number;
  rowY(row: number): number;
}

const HEADER = 20;
export const FOOTER = 22;
const OUTCOME_RADIUS = 7;
/** In letters. A longer phrase widens the actions' pills. */
const USUAL_PHRASE_LENGTH = 10;
/** Rarer successors are greyed, so that the eye goes to the usual ones. */
const RARE = 0.05;

export function measure(width: number, height: number, { rows, lanes }: Diagram): Geometry {
  const narrow = width < 520;
  // Shorter edges leave the labels more room on the smallest phones.
  const narrowEdgeLength = width < 320 ? 8 : 20;
  const rowHeight = Math.max(1, height - HEADER - FOOTER) / rows;
  const originRadius = narrow ? 17 : 27;
  const laneLeft = narrow ? 2 * originRadius + narrowEdgeLength : Math.min(190, width * 0.18);
  const fontSize = narrow ? 12 : 14;
  // A letter is about half as wide as the font is high.
  const letters = Math.max(0, ...lanes.map(({ phrase }) => phrase.length - USUAL_PHRASE_LENGTH));
  const widening = Math.min((letters * fontSize) / 2, width * (narrow ? 0.05 : 0.1));
  const laneRight = laneLeft + (narrow ? 106 : 142) + widening;
  return {
    narrow,
    fontSize,
    origin: [originRadius + (narrow ? 1 : 8), HEADER + (rowHeight * rows) / 2],
    originRadius,
    laneLeft,
    laneRight,
    outcomeX:
      laneRight + (narrow ? 2 * OUTCOME_RADIUS + narrowEdgeLength : Math.min(130, width * 0.105)),
    rowHeight,
    rowY: (row) => HEADER + (row + 0.5) * rowHeight,
  };
}

/** A change of diagram under way: `arrived` runs from 0 to 1. */
export interface Transition {
  readonly from: Diagram;
  readonly arrived: number;
}

export function paintDiagram(
  sheet: VectorSheet,
  geometry: Geometry,
  diagram: Diagram,
  { from, arrived }: Transition,
  active: Outcome | undefined,
): void {
  const { pen } = sheet;
  if (active) paintActiveRow(sheet, geometry, active);

  for (const lane of diagram.lanes) {
    const before = from.lanes.find(({ action }) => action === lane.action);
    const weight = mix(before?.probability ?? 0, lane.probability ?? 0, arrived);
    const end: Point = [geometry.laneLeft, geometry.rowY(lane.row)];
    if (weight > 0) paintEdge(sheet, geometry, geometry.origin, end, weight);
  }
  for (const outcome of diagram.outcomes) {
    // Only what is new fades in, so that a label which still holds does not blink.
    const wasThere = from.outcomes.some(
      ({ row, labels }) => row === outcome.row && labels[0] === outcome.labels[0],
    );
    pen.globalAlpha = wasThere ? 1 : mix(0.25, 1, arrived);
    paintOutcome(sheet, geometry, outcome);
  }
  pen.globalAlpha = 1;
  const phrases = phrasesFor(sheet, geometry, diagram.lanes);
  diagram.lanes.forEach((lane, index) => {
    paintLane(sheet, geometry, { ...lane, phrase: phrases[index] ?? "" });
  });
  paintOrigin(sheet, geometry, diagram);
  paintHeadings(sheet, geometry, diagram);
}

function paintEdge(
  sheet: VectorSheet,
  geometry: Geometry,
  from: Point,
  to: Point,
  weight: number,
): void {
  const { pen, palette } = sheet;
  const middle = (from[0] + to[0]) / 2;
  pen.save();
  pen.globalAlpha *= mix(0.45, 0.85, weight);
  pen.lineCap = "butt";
  pen.beginPath();
  pen.moveTo(...from);
  pen.bezierCurveTo(middle, from[1], middle, to[1], ...to);
  stroke(pen, palette.flow, mix(1, geometry.narrow ? 11 : 17, weight));
  pen.restore();
}

function paintOrigin(
  sheet: VectorSheet,
  geometry: Geometry,
  { substituted, scope }: Diagram,
): void {
  const { pen, palette, fontFamily } = sheet;
  const { origin, originRadius, fontSize } = geometry;
  disc(pen, origin, originRadius - 1, substituted ? palette.paper : palette.now);
  if (substituted) pen.setLineDash([4, 5]);
  stroke(pen, palette.now, 2);
  pen.setLineDash([]);
  const colour = substituted ? palette.now : palette.paper;
  writeCentred(pen, scope.mark, origin, { size: fontSize, fontFamily, colour });
}

/** The phrases do not depend on the shares, so that they stay put while a game plays. */
function phrasesFor(sheet: VectorSheet, geometry: Geometry, lanes: readonly Lane[]) {
  const room = roomForPhrase(sheet, geometry, "88%");
  return fitPhrases(
    lanes.map(({ phrase }) => phrase),
    fitsWidth(sheet.pen, room),
  );
}

const paddingOf = ({ narrow }: Geometry) => (narrow ? 8 : 12);

/** The width left for an action's phrase beside its share. Sets the phrase's font. */
function roomForPhrase(sheet: VectorSheet, geometry: Geometry, share: string): number {
  const { laneLeft, laneRight, fontSize } = geometry;
  setFont(sheet, fontSize, 700);
  const taken = 2 * paddingOf(geometry) + sheet.pen.measureText(share).width + 2;
  setFont(sheet, fontSize);
  return laneRight - laneLeft - taken;
}

function paintLane(sheet: VectorSheet, geometry: Geometry, lane: Lane): void {
  const { pen, palette } = sheet;
  const { laneLeft, laneRight, fontSize } = geometry;
  const y = geometry.rowY(lane.row);
  const height = Math.min(28, Math.max(2, geometry.rowHeight - 4));
  const used = Boolean(lane.probability);
  const background = lane.taken ? palette.highlight : palette.paper;
  box(pen, [(laneLeft + laneRight) / 2, y], [laneRight - laneLeft, height], height / 2, background);
  stroke(pen, used ? palette.flow : palette.rule, 1.25);

  const ink = lane.taken ? ON_HIGHLIGHT : used ? palette.ink : palette.muted;
  const padding = paddingOf(geometry);
  const share = lane.probability === null ? "" : percent(lane.probability);
  setFont(sheet, fontSize, 700);
  write(pen, share, [laneRight - padding, y + 1], ink, "right");
  const fits = fitsWidth(pen, roomForPhrase(sheet, geometry, share));
  const wrapped = wrapText(lane.phrase, fits);
  const lines = wrapped.length * fontSize < height ? wrapped : [shorten(lane.phrase, fits)];
  lines.forEach((line, index) => {
    const lineY = y + 1 + (index - (lines.length - 1) / 2) * fontSize;
    write(pen, line, [laneLeft + padding, lineY], ink, "left");
  });
  if (lane.taken) paintTakenBadge(sheet, [laneLeft + 1, y - height / 2 + 3]);
}

function paintTakenBadge({ pen, palette }: VectorSheet, centre: Point): void {
  disc(pen, centre, 7, palette.highlight);
  stroke(pen, ON_HIGHLIGHT, 1.25);
  checkmark(pen, centre, 8, ON_HIGHLIGHT);
}

function paintOutcome(sheet: VectorSheet, geometry: Geometry, outcome: Outcome): void {
  const { pen, palette, width } = sheet;
  const { outcomeX, fontSize, narrow } = geometry;
  const { successor, probability, lane, labels } = outcome;
  const y = geometry.rowY(outcome.row);
  const start: Point = [geometry.laneRight - 4, geometry.rowY(lane.row)];
  paintEdge(sheet, geometry, start, [outcomeX, y], probability);

  // A successor that changes nothing is the current state again, so it is red too.
  const unchanged = successor?.changes.length === 0;
  const inside = outcome.lit ? palette.highlight : palette.paper;
  disc(pen, [outcomeX, y], OUTCOME_RADIUS + 2 * probability, inside);
  stroke(pen, unchanged ? palette.now : successor ? palette.flow : palette.muted, 2.5);

  setFont(sheet, fontSize);
  let left = outcomeX + OUTCOME_RADIUS + 8;
  if (!narrow) {
    write(pen, percent(probability), [left + 34, y + 1], palette.muted, "right");
    left += 44;
  }
  const ink = probability < RARE ? palette.muted : palette.ink;
  const lineHeight = fontSize + 2;
  const maxLines = geometry.rowHeight >= 2 * lineHeight + 7 ? 2 : 1;
  const { lines, more } = fitLabel(labels, fitsWidth(pen, width - left - 4), maxLines);
  lines.forEach((line, index) => {
    const lineY = y + 1 + (index - (lines.length - 1) / 2) * lineHeight;
    write(pen, line, [left, lineY], ink, "left");
    if (index === lines.length - 1) {
      write(pen, more, [left + pen.measureText(line).width, lineY], palette.muted, "left");
    }
  });
}

function paintActiveRow(
  { pen, palette, width }: VectorSheet,
  geometry: Geometry,
  { row }: Outcome,
): void {
  const left = geometry.outcomeX - 14;
  const size: Point = [width - left - 2, geometry.rowHeight - 2];
  box(pen, [left + size[0] / 2, geometry.rowY(row)], size, 8);
  stroke(pen, palette.flow, 1.5);
}

function paintHeadings(sheet: VectorSheet, geometry: Geometry, { scope }: Diagram): void {
  const { pen, palette, width } = sheet;
  const { origin, laneLeft, laneRight, outcomeX, narrow } = geometry;
  setFont(sheet, narrow ? 11 : 12);
  write(pen, "state", [origin[0], 8], palette.muted, "center");
  write(pen, "action", [(laneLeft + laneRight) / 2, 8], palette.muted, "center");
  const left = Math.min(outcomeX - OUTCOME_RADIUS, width - pen.measureText(scope.heading).width);
  write(pen, scope.heading, [left, 8], palette.muted, "left");
}

/** The legend and the caption, on one line. */
export function paintFooter(sheet: VectorSheet, { narrow }: Geometry, diagram: Diagram): void {
  const { pen, palette, width, height } = sheet;
  const y = height - 8;
  setFont(sheet, narrow ? 11 : 12);
  let keyWidth = 0;
  if (diagram.lanes.some(({ taken }) => taken)) {
    const key = narrow ? "done next" : "what was really done next";
    paintTakenBadge(sheet, [9, y - 1]);
    write(pen, key, [22, y], palette.muted, "left");
    keyWidth = 32 + pen.measureText(key).width;
  }
  const caption = shorten(diagram.scope.caption, fitsWidth(pen, width - keyWidth));
  write(pen, caption, [width - 1, y], palette.muted, "right");
}
