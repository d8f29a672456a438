import { at, box, disc, oval, type Point, stroke } from "../../../canvas/shapes.js";
import type { Pen, Sheet } from "../../../canvas/surface.js";
import { writeCentred } from "../../../canvas/text.js";
import type { KitchenObject } from "../state.js";
import { drawObject } from "./food.js";

/** By seat. The initial on the hat tells the cooks apart without colour. */
const LOOKS = [
  { initial: "B", coat: "#2f74dd", skin: "#f6cfa8", hair: "#6b4226" },
  { initial: "G", coat: "#23904f", skin: "#b97d52", hair: "#2b1d16" },
  { initial: "O", coat: "#e06f14", skin: "#e7b183", hair: "#33261f" },
  { initial: "P", coat: "#8a52d1", skin: "#8d5a3a", hair: "#1f1713" },
] as const;

type Look = (typeof LOOKS)[number];

const OUTLINE = "#232a3666";

export interface Pose {
  readonly seat: number;
  readonly facing: Point;
  readonly held: KitchenObject | null;
  /** From 0 to 1 through a stride; 0 when standing. */
  readonly stride: number;
  readonly watched: boolean;
}

export function drawCook({ pen, palette, fontFamily }: Sheet, pose: Pose): void {
  const look = LOOKS[pose.seat] ?? LOOKS[0];
  const facingAway = pose.facing[1] < 0;

  oval(pen, [0, 0.35], [0.27, 0.09], "#00000026");
  if (pose.watched) {
    oval(pen, [0, 0.33], [0.37, 0.135]);
    stroke(pen, palette.now, 0.05);
  }
  const swing = 0.04 * Math.sin(pose.stride * 2 * Math.PI);
  for (const side of [-1, 1]) {
    oval(pen, [side * 0.09 + pose.facing[0] * 0.03, 0.35 + side * swing], [0.07, 0.045], "#20252e");
  }

  at(pen, [0, -0.05 * Math.sin(pose.stride * Math.PI)], 1, () => {
    if (facingAway) drawHands(pen, look, pose);
    drawBody(pen, look, pose.facing);
    drawHead(pen, look, pose.facing);
    drawHat(pen, look, fontFamily);
    if (!facingAway) drawHands(pen, look, pose);
    if (pose.held) drawHeld(pen, pose.held, pose.facing);
  });
}

function drawBody(pen: Pen, look: Look, [dx, dy]: Point): void {
  box(pen, [0, 0.19], [dx ? 0.38 : 0.44, 0.3], [0.15, 0.15, 0.08, 0.08], look.coat);
  stroke(pen, OUTLINE, 0.016);
  if (dy < 0) {
    // The apron's bow.
    box(pen, [0, 0.22], [0.43, 0.025], 0, "#ffffff");
    for (const x of [-0.04, 0.04]) oval(pen, [x, 0.22], [0.04, 0.03], "#ffffff");
  } else {
    box(pen, [dx * 0.12, 0.25], [dx ? 0.11 : 0.2, 0.15], 0.04, "#ffffff");
  }
}

function drawHead(pen: Pen, look: Look, [dx, dy]: Point): void {
  oval(pen, [0, -0.04], [0.195, 0.175], look.hair);
  if (dy < 0) {
    for (const x of [-0.195, 0.195]) disc(pen, [x, -0.02], 0.035, look.skin);
    return;
  }
  oval(pen, [dx * 0.05, -0.025], [dx ? 0.155 : 0.175, 0.16], look.skin);
  if (dx) disc(pen, [dx * 0.205, -0.005], 0.035, look.skin);
  for (const x of dx ? [dx * 0.12] : [-0.07, 0.07]) {
    oval(pen, [x, -0.035], [0.021, 0.028], "#20252e");
    disc(pen, [dx ? dx * 0.05 : x * 1.65, 0.03], 0.028, "#ff6f6355");
  }
  pen.beginPath();
  pen.arc(dx * 0.135, 0.02, 0.045, 0.2 * Math.PI, 0.8 * Math.PI);
  stroke(pen, "#5a2a1c", 0.016);
}

function drawHat(pen: Pen, look: Look, fontFamily: string): void {
  const puffs: Point[] = [
    [-0.125, -0.3],
    [0, -0.345],
    [0.125, -0.3],
  ];
  // All outlines go first, so that the fills merge the puffs into one shape.
  for (const puff of puffs) disc(pen, puff, 0.122, OUTLINE);
  for (const puff of puffs) disc(pen, puff, 0.108, "#ffffff");
  box(pen, [0, -0.22], [0.3, 0.1], 0, "#ffffff");
  box(pen, [0, -0.155], [0.36, 0.075], 0.03, look.coat);
  writeCentred(pen, look.initial, [0, -0.305], { size: 0.19, fontFamily, colour: look.coat });
}

function drawHands(pen: Pen, look: Look, { facing: [dx, dy] }: Pose): void {
  for (const side of dx ? [dx] : [-1, 1]) {
    disc(pen, [side * 0.24, dy < 0 ? 0.08 : 0.2], 0.052, look.skin);
    stroke(pen, OUTLINE, 0.014);
  }
}

function drawHeld(pen: Pen, held: KitchenObject, [dx, dy]: Point): void {
  // A cook who faces away carries like a waiter, or the hat would hide the load.
  const centre: Point = dy < 0 ? [0.3, -0.04] : [dx * 0.3, dx ? 0.17 : 0.28];
  at(pen, centre, 0.88, () => drawObject(pen, held));
}
