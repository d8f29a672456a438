import {
  arc,
  clamp,
  dashed,
  faded,
  line,
  OUTLINE,
  puffs,
  star,
  turned,
  wheel,
} from "../../canvas/scenery.js";
import { at, box, disc, fill, oval, polyline, stroke, TURN } from "../../canvas/shapes.js";
import type { VectorSheet } from "../../canvas/surface.js";
import type { VectorPen } from "../../canvas/svg-pen.js";
import type { Moment } from "../features/scene.js";

export const CART = { half: 33, pivot: 48 };
export const POLE = 100;

/** The pole has fallen beyond 12 degrees. */
const LIMIT = TURN / 30;
const COLOURS = { spotlight: ["#ffffff", "#555c7c"] } as const;
const GOLD = "#f4c542";

type CartMoment = Moment<"cart_position" | "pole_angle">;

/** Draws from the pivot, over the wedge within which the pole must stay. */
export function drawPole({ pen, palette, colours }: VectorSheet, angle: number): void {
  const rim = arc([0, 0], POLE + 8, -TURN / 4 - LIMIT, -TURN / 4 + LIMIT);
  polyline(pen, [[0, 0], ...rim, [0, 0]]);
  faded(pen, 0.7, () => fill(pen, colours(COLOURS).spotlight));
  faded(pen, 0.7, () => dashed(pen, 2, () => stroke(pen, palette.muted, 0.8)));

  turned(pen, [0, 0], 1, angle, () => {
    box(pen, [0, -POLE / 2], [6.5, POLE], 2, "#fffaf0");
    for (let y = -14; y > -POLE; y -= 18) box(pen, [0, y], [6.5, 9], 0, "#e2483d");
    box(pen, [0, -POLE / 2], [6.5, POLE], 2);
    stroke(pen, OUTLINE, 1.1);
    disc(pen, [0, -POLE], 7, GOLD);
    stroke(pen, OUTLINE, 1.1);
    star(pen, [0, -POLE], [5, 2.2], 5, "#fffaf0");
  });
}

/** Draws from the rail, under the cart's middle. */
export function drawCart(pen: VectorPen, moment: CartMoment): void {
  const { state, action, phase } = moment;
  if (action !== undefined) {
    const behind = action === 0 ? 1 : -1;
    at(pen, [behind * 29, -2], 1, () => puffs(pen, [behind * 24, -5], 5, phase / 5, "#b99f7c"));
  }
  box(pen, [0, -45], [22, 10], 4, "#aab4c3");
  stroke(pen, OUTLINE, 1.1);
  disc(pen, [0, -CART.pivot], 5.5, GOLD);
  stroke(pen, OUTLINE, 1.1);
  disc(pen, [0, -CART.pivot], 1.6, OUTLINE);

  box(pen, [0, -26], [2 * CART.half, 35], 9, "#2a9d8f");
  box(pen, [0, -13], [2 * CART.half, 9], 4.5, "#1f7a70");
  box(pen, [0, -26], [2 * CART.half, 35], 9);
  stroke(pen, OUTLINE, 1.2);
  for (const x of [-27.5, 27.5]) disc(pen, [x, -34], 1.5, GOLD);
  at(pen, [0, -29.5], 1, () => drawFace(pen, moment));
  for (const x of [-21, 21]) {
    at(pen, [x, -9], 1, () => wheel(pen, 9, 100 * state.cart_position, GOLD));
  }
}

/** It watches the pole, and worries when the pole leans far. */
function drawFace(pen: VectorPen, { state, ending }: CartMoment): void {
  const lean = clamp(state.pole_angle / LIMIT, -1, 1);
  const failed = ending?.kind === "failure";
  box(pen, [0, 0], [44, 21], 7, "#fff3d9");
  for (const x of [-10, 10]) {
    disc(pen, [1.7 * x, 4], 2.6, "#ffc0ab");
    if (failed) {
      for (const dx of [-3, 3]) line(pen, [x + dx, -5, x - dx, 1], OUTLINE, 1.6);
    } else {
      disc(pen, [x, -2], 5, "#ffffff");
      stroke(pen, OUTLINE, 0.8);
      disc(pen, [x + 2 * lean, -3.6], 2.7, OUTLINE);
    }
  }
  if (failed || Math.abs(lean) > 0.5) oval(pen, [0, 5.5], [2.6, 3], "#5a2a1c");
  else line(pen, arc([0, 2.5], 4.5, 0.1 * TURN, 0.4 * TURN).flat(), "#5a2a1c", 1.3);
}
