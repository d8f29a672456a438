// The lander, drawn from its hull's origin with y down. Its hull and feet are where they collide.

import {
  arc,
  faded,
  line,
  OUTLINE,
  polygon,
  puffs,
  scatter,
  star,
  turned,
} from "../../canvas/scenery.js";
import { at, box, disc, fill, type Point, stroke, TURN } from "../../canvas/shapes.js";
import type { VectorPen } from "../../canvas/svg-pen.js";
import type { Moment } from "../features/scene.js";
import type { FeatureState } from "../features/types.js";

/** The drawing's units in a metre. */
export const PER_METRE = 30;

const HULL = [-14, -17, -17, 0, -17, 10, 17, 10, 17, 0, 14, -17];
const METAL = "#aab4c3";

interface Leg {
  /** 1 on the viewer's right. */
  readonly side: number;
  readonly angle: number;
}

/** The left leg, which is on the viewer's right as in Gymnasium, and then the right. */
export function legsOf({ leg_angles: [left, right] = [0.4, -0.4] }: FeatureState): Leg[] {
  return [
    { side: 1, angle: left },
    { side: -1, angle: right },
  ];
}

/** A point on a leg's axis. The leg runs from 10 to 26 below the origin before it is turned. */
function along({ side, angle }: Leg, down: number, scale = 1): Point {
  const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
  return [20 * side * cos + down * sin, down * cos - 20 * side * sin];
}

export function footOf(leg: Leg, scale = 1): Point {
  return along(leg, 26, scale);
}

/** Runs `draw` at the mouth of a side thruster, which then points down. */
function atThruster(pen: VectorPen, side: number, draw: () => void): void {
  turned(pen, [side * 19.5, -13], 0.55, (-side * TURN) / 4, draw);
}

export function drawExhaust(pen: VectorPen, { action, phase }: Moment<never>): void {
  const flicker = 0.9 + 0.2 * scatter(phase);
  if (action === 2) at(pen, [0, 14], 1, () => drawFlame(pen, flicker));
  // To steer left, it fires to the right.
  else if (action) atThruster(pen, action === 1 ? 1 : -1, () => drawFlame(pen, 1.15 * flicker));
}

export function drawLander(pen: VectorPen, state: FeatureState, crashed: boolean): void {
  for (const side of [-1, 1]) {
    atThruster(pen, side, () => {
      polygon(pen, [-3, -10, 3, -10, 6, 1, -6, 1], "#6b7587");
      stroke(pen, OUTLINE, 1.6);
    });
  }
  polygon(pen, [-4, 9, 4, 9, 7, 14.5, -7, 14.5], "#6b7587");
  stroke(pen, OUTLINE, 0.9);
  for (const leg of legsOf(state)) drawLeg(pen, leg);

  line(pen, [8, -17, 10, -22], OUTLINE, 1);
  disc(pen, [10, -22.5], 1.7, "#e2483d");
  polygon(pen, HULL, "#fffaf0");
  polygon(pen, [9.5, -17, 14, -17, 17, 0, 12, 0], "#e4dfd8");
  polygon(pen, [-14, -17, 14, -17, 14.4, -14.6, -14.4, -14.6], "#e2483d");
  box(pen, [0, 5.5], [34, 9], 0, "#f4b836");
  for (const x of [-11.3, 0, 11.3]) polygon(pen, [x - 5, 10, x, 1, x + 5, 10], "#dd9722");
  line(pen, [-17, 1, 17, 1], OUTLINE, 0.7);
  line(pen, [...HULL, -14, -17], OUTLINE, 1.1);
  at(pen, [0, -6], 1, () => drawPilot(pen, crashed));
}

function drawLeg(pen: VectorPen, leg: Leg): void {
  const [knee, shin, foot] = [along(leg, 10), along(leg, 19), footOf(leg)];
  for (const [colour, extra] of [
    [OUTLINE, 1.6],
    [METAL, 0],
  ] as const) {
    line(pen, [leg.side * 16, 8, ...shin], colour, 1.2 + extra);
    line(pen, [leg.side * 16, 1, ...knee, ...foot], colour, 2.2 + extra);
  }
  disc(pen, knee, 1.9, "#e2483d");
  stroke(pen, OUTLINE, 0.8);
  box(pen, [foot[0], foot[1] + 0.5], [9, 2.8], 1.4, "#f4b836");
  stroke(pen, OUTLINE, 0.8);
}

/** The porthole, and the face behind it. */
function drawPilot(pen: VectorPen, crashed: boolean): void {
  disc(pen, [0, 0], 8, "#2f74dd");
  stroke(pen, OUTLINE, 0.9);
  disc(pen, [0, 0], 6.2, "#bfe3f2");
  disc(pen, [0, 0.9], 5, "#6b4226");
  disc(pen, [0, 1.8], 4.3, "#f6cfa8");
  for (const x of [-1.8, 1.8]) {
    if (!crashed) disc(pen, [x, 1], 0.75, OUTLINE);
    else for (const dx of [-0.9, 0.9]) line(pen, [x + dx, 0, x - dx, 1.8], OUTLINE, 0.6);
  }
  if (crashed) disc(pen, [0, 4], 1, "#5a2a1c");
  else line(pen, arc([0, 2.4], 1.8, 0.1 * TURN, 0.4 * TURN).flat(), "#5a2a1c", 0.6);
}

/** Points down from the origin. */
function drawFlame(pen: VectorPen, length: number): void {
  for (const [colour, half, reach] of [
    ["#f2622e", 8, 30],
    ["#ffc933", 5.4, 21],
    ["#fffaf0", 2.8, 11],
  ] as const) {
    const tip = reach * length;
    pen.beginPath();
    pen.moveTo(-0.75 * half, 0);
    pen.bezierCurveTo(-1.4 * half, 0.35 * tip, -0.4 * half, 0.7 * tip, 0, tip);
    pen.bezierCurveTo(0.4 * half, 0.7 * tip, 1.4 * half, 0.35 * tip, 0.75 * half, 0);
    fill(pen, colour);
  }
}

/** What is behind a crashed lander. */
export function drawBlast(pen: VectorPen): void {
  at(pen, [4, -16], 1, () => puffs(pen, [20, -46], 13, 0.6, "#6b7587"));
  faded(pen, 0.95, () => {
    star(pen, [0, 0], [37, 25], 11, "#f2622e");
    star(pen, [0, 0], [30, 20], 11, "#ffc933");
  });
}
