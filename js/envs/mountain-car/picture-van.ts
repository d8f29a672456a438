import { arc, line, OUTLINE, puffs, wheel } from "../../canvas/scenery.js";
import { at, box, disc, fill, oval, stroke, TURN } from "../../canvas/shapes.js";
import type { VectorPen } from "../../canvas/svg-pen.js";
import type { Moment } from "../features/scene.js";

/** The van is 100 long. Each axle is this far from its middle. */
export const AXLE = 28;

const GLASS = "#bfe3f2";

/** Draws from the road under the van's middle. It faces right, and reverses to go left. */
export function drawVan(pen: VectorPen, { action, phase }: Moment<never>, rolled: number): void {
  if (action === 0 || action === 2) {
    const behind = 1 - action;
    at(pen, [behind * 38, -3], 1, () => puffs(pen, [behind * 44, -14], 10, phase / 4, "#c4a273"));
  }
  drawLuggage(pen);
  traceBody(pen);
  fill(pen, "#fffaf0");
  box(pen, [0, -22.5], [98, 23], 5, "#e2483d");
  line(pen, [-47, -33, 47, -33], "#f4c542", 2.5);
  traceBody(pen);
  stroke(pen, OUTLINE, 2);

  for (const x of [-31, -9]) {
    box(pen, [x, -47], [17, 15], 4, GLASS);
    stroke(pen, OUTLINE, 1.4);
  }
  box(pen, [21, -47], [32, 18], 6, GLASS);
  drawDriver(pen);
  box(pen, [21, -47], [32, 18], 6);
  stroke(pen, OUTLINE, 1.4);
  oval(pen, [47, -26], [3.5, 4.5], "#ffe49a");
  stroke(pen, OUTLINE, 1.4);
  for (const way of [-1, 1]) {
    box(pen, [way * 47, -13], [11, 6], 3, "#cfd6e0");
    stroke(pen, OUTLINE, 1.4);
    at(pen, [way * AXLE, -12], 1, () => wheel(pen, 12, rolled, "#fffaf0"));
  }
}

function traceBody(pen: VectorPen): void {
  pen.beginPath();
  pen.moveTo(-49, -12);
  pen.lineTo(-49, -44);
  pen.bezierCurveTo(-49, -56, -44, -61, -34, -61);
  pen.lineTo(26, -61);
  pen.bezierCurveTo(42, -61, 49, -46, 49, -30);
  pen.lineTo(49, -12);
  pen.closePath();
}

function drawLuggage(pen: VectorPen): void {
  box(pen, [-19, -66], [28, 12], 3, "#b57f44");
  stroke(pen, OUTLINE, 1.5);
  for (const x of [-26, -12]) line(pen, [x, -71, x, -61], "#5d3d20", 1.8);
  box(pen, [7, -65], [20, 9], 4.5, "#2a9d8f");
  stroke(pen, OUTLINE, 1.5);
}

function drawDriver(pen: VectorPen): void {
  disc(pen, [19, -45.5], 7.2, "#e7b183");
  pen.beginPath();
  for (const point of arc([19, -47.5], 7.4, TURN / 2, TURN)) pen.lineTo(...point);
  fill(pen, "#2f74dd");
  line(pen, [13, -48, 29, -48], "#2f74dd", 2);
  disc(pen, [22.5, -44.5], 1.2, OUTLINE);
}
