import { at, box, checkmark, disc, type Point, stroke, TURN } from "../../../canvas/shapes.js";
import type { Pen, Sheet } from "../../../canvas/surface.js";
import { writeCentred } from "../../../canvas/text.js";
import type { Soup } from "../state.js";
import { drawObject, drawSteam, soupColour } from "./food.js";

const SLOTS: readonly Point[] = [
  [-0.11, 0.075],
  [0.11, 0.075],
  [0, -0.105],
];
const FLAME = "#ff9d3c";
const READY = "#4cd07d";

/** `lag` is the part of the last step that is still to be shown, from 1 down to 0. */
export function drawPot(sheet: Sheet, label: number, soup: Soup | undefined, lag: number): void {
  const { pen, fontFamily } = sheet;
  box(pen, [0, 0], [0.82, 0.13], 0.06, "#9aa5b4");
  disc(pen, [0, 0], 0.3, "#cdd5df");
  disc(pen, [0, 0], 0.255, soup && !soup.is_idle ? soupColour(soup) : "#5b6575");

  if (!soup || soup.is_idle) drawIngredients(pen, soup);
  else if (soup.is_ready) drawReady(pen);
  else drawCooking(pen, Math.max(0, soup.cooking_tick - lag), soup.cook_time);

  disc(pen, [-0.34, -0.3], 0.125, "#ffffff");
  stroke(pen, "#394150", 0.02);
  writeCentred(pen, String(label), [-0.34, -0.3], { size: 0.19, fontFamily, colour: "#1f2633" });
}

function drawIngredients(pen: Pen, soup: Soup | undefined): void {
  SLOTS.forEach((slot, index) => {
    const ingredient = soup?._ingredients[index];
    if (ingredient) at(pen, slot, 0.62, () => drawObject(pen, ingredient));
    else disc(pen, slot, 0.05, "#485160");
  });
}

function drawCooking(pen: Pen, ticks: number, cookTime: number): void {
  // The bubbles follow the game's clock, so a paused kitchen is still.
  SLOTS.forEach((slot, index) => {
    const swell = (ticks / 3 + index / SLOTS.length) % 1;
    disc(pen, slot, 0.02 + 0.05 * swell);
    stroke(pen, `rgb(255 255 255 / ${0.9 - 0.6 * swell})`, 0.02);
  });
  disc(pen, [0, 0], 0.34);
  stroke(pen, "#20252e", 0.07);
  pen.beginPath();
  pen.arc(0, 0, 0.34, -TURN / 4, TURN * (ticks / cookTime - 1 / 4));
  stroke(pen, FLAME, 0.07);
}

function drawReady(pen: Pen): void {
  disc(pen, [0, 0], 0.34);
  stroke(pen, READY, 0.07);
  at(pen, [0, 0.12], 1.3, () => drawSteam(pen));
  disc(pen, [0.33, -0.3], 0.125, READY);
  checkmark(pen, [0.33, -0.3], 0.14, "#10371f");
}
