// Like all the kitchen's artwork, these are drawn about the origin, and a cell is 1 wide.

import { at, disc, fill, mix, oval, polyline, stroke } from "../../../canvas/shapes.js";
import type { Pen } from "../../../canvas/surface.js";
import type { KitchenObject, Soup } from "../state.js";

export function drawOnion(pen: Pen): void {
  polyline(pen, [
    [-0.04, -0.23],
    [0, -0.15],
    [0.05, -0.24],
  ]);
  stroke(pen, "#5f9a3c", 0.035);
  pen.beginPath();
  pen.moveTo(0, -0.18);
  pen.bezierCurveTo(0.05, -0.1, 0.18, -0.09, 0.18, 0.03);
  pen.bezierCurveTo(0.18, 0.21, -0.18, 0.21, -0.18, 0.03);
  pen.bezierCurveTo(-0.18, -0.09, -0.05, -0.1, 0, -0.18);
  fill(pen, "#f6c95c");
  stroke(pen, "#a56a1c", 0.02);
  pen.beginPath();
  for (const side of [-1, 1]) {
    pen.moveTo(side * 0.015, -0.12);
    pen.quadraticCurveTo(side * 0.13, 0.03, side * 0.04, 0.14);
  }
  stroke(pen, "#d49a33", 0.016);
}

export function drawTomato(pen: Pen): void {
  oval(pen, [0, 0.01], [0.18, 0.16], "#e5483a");
  stroke(pen, "#96251c", 0.02);
  oval(pen, [-0.085, -0.01], [0.025, 0.04], "#ffffff70");
  pen.beginPath();
  for (const [x, y] of [
    [-0.09, -0.13],
    [-0.045, -0.07],
    [0.05, -0.07],
    [0.09, -0.13],
    [0.015, -0.2],
  ] as const) {
    pen.moveTo(0, -0.125);
    pen.lineTo(x, y);
  }
  stroke(pen, "#3c7d32", 0.035);
}

export function drawDish(pen: Pen): void {
  oval(pen, [0, 0], [0.25, 0.19], "#ffffff");
  stroke(pen, "#7f8ca0", 0.018);
  oval(pen, [0, 0], [0.16, 0.115], "#e6edf6");
}

/** From onion gold to tomato red, by the share of tomatoes. */
export function soupColour({ _ingredients: ingredients }: Soup): string {
  const tomatoes = ingredients.filter(({ name }) => name === "tomato").length;
  return `hsl(${mix(38, 8, tomatoes / Math.max(1, ingredients.length))} 85% 55%)`;
}

export function drawSteam(pen: Pen): void {
  pen.beginPath();
  for (const x of [-0.09, 0, 0.09]) {
    pen.moveTo(x, 0);
    pen.bezierCurveTo(x - 0.06, -0.07, x + 0.06, -0.12, x, -0.19);
  }
  stroke(pen, "#ffffffdd", 0.028);
}

function drawServedSoup(pen: Pen, soup: Soup): void {
  drawDish(pen);
  oval(pen, [0, 0], [0.19, 0.135], soupColour(soup));
  disc(pen, [-0.07, 0.04], 0.02, "#4c8a37");
  disc(pen, [0.06, 0.05], 0.02, "#4c8a37");
  at(pen, [0, -0.02], 0.7, () => drawSteam(pen));
}

/** Anything that is held or lies on a counter. */
export function drawObject(pen: Pen, object: KitchenObject): void {
  if (object.name === "soup") drawServedSoup(pen, object);
  else if (object.name === "onion") drawOnion(pen);
  else if (object.name === "tomato") drawTomato(pen);
  else drawDish(pen);
}
