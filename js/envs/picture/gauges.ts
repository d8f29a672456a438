// Highlighted features, drawn on the picture as a physics diagram would show them.

import { ON_HIGHLIGHT } from "../../canvas/palette.js";
import { arc, clamp, dashed, faded, line, towards } from "../../canvas/scenery.js";
import {
  arrowhead,
  box,
  checkmark,
  disc,
  fill,
  type Point,
  polyline,
  stroke,
  TURN,
} from "../../canvas/shapes.js";
import type { VectorSheet } from "../../canvas/surface.js";
import { setFont, write } from "../../canvas/text.js";
import type { Anchors, Gauge, Picture } from "../features/scene.js";
import type { Features } from "../features/types.js";

const UP = -TURN / 4;
const LABEL = { height: 17, row: 20, margin: 7 };
/** A smaller picture has no room for labels. */
const LABELLED_FROM = { width: 280, height: 170 };
const FIGURES = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 4,
  roundingPriority: "lessPrecision",
  signDisplay: "negative",
});

export function drawGauges(
  sheet: VectorSheet,
  anchors: Anchors<string>,
  features: Features,
  highlighted: readonly string[],
  titles: Picture["titles"],
): void {
  const shown = Object.entries(anchors.gauges).filter(([name]) => highlighted.includes(name));
  for (const [, gauge] of shown) drawGauge(sheet, gauge, anchors.unit);
  if (sheet.width < LABELLED_FROM.width || sheet.height < LABELLED_FROM.height) return;
  const labels = shown.map(([name]) => {
    const value = FIGURES.format(features[name] ?? 0).replace("-", "−");
    return `${titles?.[name] ?? name.replaceAll("_", " ")} ${value}`;
  });
  drawLabels(sheet, anchors, labels);
}

function drawGauge(sheet: VectorSheet, gauge: Gauge, unit: number): void {
  const { pen, palette } = sheet;
  const weight = clamp(unit / 22, 1.8, 3.2);
  const guide = (from: Point, to: Point) =>
    dashed(pen, weight, () => line(pen, [...from, ...to], palette.ink, 0.4 * weight));
  const trace = (points: readonly Point[], end?: "head" | "dot") => {
    const [tail = [0, 0], tip = tail] = points.slice(-2);
    // All of the outline goes first, so that the line and its end merge into one shape.
    for (const [colour, extra] of [
      [ON_HIGHLIGHT, 0.8 * weight],
      [palette.highlight, 0],
    ] as const) {
      polyline(pen, points);
      stroke(pen, colour, weight + extra);
      pen.beginPath();
      if (end === "dot") disc(pen, tip, 1.2 * weight);
      const beyond = towards(tip, headingOf(tail, tip), 2 * weight);
      if (end === "head") arrowhead(pen, tail, beyond, 3.6 * weight);
      fill(pen, colour);
      stroke(pen, colour, 0.5 + extra);
    }
  };

  switch (gauge.kind) {
    case "distance": {
      const { from, to, subject } = gauge;
      const across = to[0] === subject[0] ? -UP : 0;
      guide(to, subject);
      trace([towards(from, across, -2 * weight), towards(from, across, 2 * weight)]);
      trace([from, to], "dot");
      break;
    }
    case "velocity": {
      const heading = gauge.heading + (gauge.share < 0 ? TURN / 2 : 0);
      const length = unit * emphasised(Math.abs(gauge.share));
      const tip = towards(gauge.from, heading, length);
      trace([gauge.from, tip], length < weight ? "dot" : "head");
      break;
    }
    case "angle": {
      const { centre, radius } = gauge;
      // A lander that has turned right over has an angle of more than a turn.
      const sweep = Math.atan2(Math.sin(gauge.sweep), Math.cos(gauge.sweep));
      const rim = arc(centre, radius, UP, UP + sweep);
      polyline(pen, [centre, ...rim]);
      faded(pen, 0.5, () => fill(pen, palette.highlight));
      guide(centre, towards(centre, UP, radius + 5 * weight));
      trace(rim, "dot");
      break;
    }
    case "spin": {
      const { centre, radius, heading, share } = gauge;
      const length = unit * Math.sign(share) * emphasised(Math.abs(share));
      const end = heading + length / radius;
      trace(arc(centre, radius, heading, end), Math.abs(length) < weight ? "dot" : "head");
      break;
    }
    case "contact": {
      const { centre, touching } = gauge;
      trace(arc(centre, 2.6 * weight, 0, TURN));
      if (!touching) break;
      disc(pen, centre, 2.6 * weight, palette.highlight);
      checkmark(pen, centre, 3.4 * weight, ON_HIGHLIGHT);
    }
  }
}

function headingOf(from: Point, to: Point): number {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}

/** Agents spend most of their time at small speeds, which a linear scale would hide. */
function emphasised(share: number): number {
  return Math.min(1.3, Math.sqrt(share));
}

/** A column in the top left corner, or the top right when it would hide what the agent steers. */
function drawLabels(sheet: VectorSheet, { marks, unit }: Anchors<string>, labels: string[]): void {
  const { pen, palette, width } = sheet;
  setFont(sheet, 11, 600);
  const widthOf = (text: string) => pen.measureText(text).width + 12;
  const [right, bottom] = [Math.max(0, ...labels.map(widthOf)), labels.length * LABEL.row];
  const hides = marks.some(({ point: [x, y] }) => x < right + unit / 2 && y < bottom + unit / 2);
  for (const [row, text] of labels.entries()) {
    const inset = LABEL.margin + widthOf(text) / 2;
    const [x, y] = [
      hides ? width - inset : inset,
      LABEL.margin + LABEL.height / 2 + row * LABEL.row,
    ];
    box(pen, [x, y], [widthOf(text), LABEL.height], LABEL.height, palette.highlight);
    stroke(pen, ON_HIGHLIGHT, 1);
    write(pen, text, [x, y + 0.5], ON_HIGHLIGHT, "center");
  }
}
