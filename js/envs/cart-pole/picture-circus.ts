import { line, OUTLINE, polygon, scatter, star } from "../../canvas/scenery.js";
import { box, disc, oval, stroke } from "../../canvas/shapes.js";
import type { VectorSheet } from "../../canvas/surface.js";
import { writeCentred } from "../../canvas/text.js";
import { CART } from "./picture-cart.js";

/** How far the cart's middle may go each way. */
export const TRACK = 240;

const COLOURS = {
  tent: ["#fbf3e4", "#343b4f"],
  "tent-stripe": ["#f7e2d0", "#3d405a"],
  crowd: ["#e6cdb8", "#2a2f42"],
  stage: ["#dfbd8f", "#8a6d4c"],
  "stage-edge": ["#bd9463", "#5b4631"],
} as const;

const BUNTING = ["#e9786c", "#f4c542", "#5cb8ac", "#7fa6e0"];

/** What is in view: `half` to each side of `camera`, and from `top` to `bottom`. */
interface View {
  readonly camera: number;
  readonly half: number;
  readonly top: number;
  readonly bottom: number;
}

/** Visits the things in view, of a row that repeats at `spacing` and is shifted by `shift`. */
function repeat(
  half: number,
  spacing: number,
  shift: number,
  draw: (x: number, index: number) => void,
): void {
  const first = Math.floor((shift - half) / spacing) - 1;
  for (let count = 0; count < (2 * half) / spacing + 3; count++) {
    draw((first + count) * spacing - shift, first + count);
  }
}

/** Draws from the rail in the middle of the view. Far things pan less. */
export function drawTent({ pen, colours }: VectorSheet, { camera, half, top }: View): void {
  const { tent, "tent-stripe": stripe, crowd } = colours(COLOURS);
  box(pen, [0, top / 2], [2 * half, 2 - top], 0, tent);
  repeat(1.5 * half, 64, 0.4 * camera, (x) => {
    polygon(pen, [x - 16, 0, 0.7 * (x - 16), top, 0.7 * (x + 16), top, x + 16, 0], stripe);
  });
  repeat(half, 19, 0.6 * camera, (x, index) => {
    const y = -20 - 9 * scatter(index);
    disc(pen, [x, y], 6.2, crowd);
    oval(pen, [x, y + 21], [11, 16], crowd);
    if (scatter(index + 0.5) > 0.8) polygon(pen, [x - 4, y - 4, x, y - 15, x + 4, y - 4], crowd);
  });
  const sag = (x: number) => top + 1 + 7 * Math.abs(Math.sin(((x + 0.6 * camera) * Math.PI) / 112));
  repeat(half, 14, 0.6 * camera, (x, index) => {
    const colour = BUNTING.at(index % BUNTING.length) ?? crowd;
    polygon(pen, [x + 1, sag(x + 1), x + 13, sag(x + 13), x + 7, sag(x + 7) + 10], colour);
    line(pen, [x, sag(x), x + 14, sag(x + 14)], crowd, 1);
  });
}

/** Draws from the middle of the rail. The cart meets a buffer just as it leaves the track. */
export function drawStage(sheet: VectorSheet, { camera, half, bottom }: View): void {
  const { pen, palette, colours, fontFamily, width, height } = sheet;
  const { stage, "stage-edge": edge } = colours(COLOURS);
  box(pen, [camera, bottom / 2 + 1], [2 * half, bottom], 0, stage);
  box(pen, [camera, 6], [2 * half, 11], 0, edge);
  const end = TRACK + CART.half;
  for (const way of [-1, 1]) {
    polygon(pen, [way * (end + 7), 1, way * (end + 7), -34, way * (end + 28), 1], "#8792a3");
    stroke(pen, OUTLINE, 1.1);
    box(pen, [way * (end + 4.5), -26], [9, 22], 3, "#e2483d");
    stroke(pen, OUTLINE, 1.1);
  }
  box(pen, [0, 2], [2 * end + 60, 4], 2, "#aab4c3");
  stroke(pen, OUTLINE, 0.8);

  for (let x = -200; x <= 200; x += 50) {
    line(pen, [x, 12, x, x % 100 ? 15 : 18], edge, 1.6);
    if (x % 100) continue;
    if (x === 0) star(pen, [0, 28], [8, 3.6], 5, "#fffaf0");
    else if (height >= 200 && width >= 280) {
      const text = `${x < 0 ? "−" : ""}${Math.abs(x) / 100} m`;
      writeCentred(pen, text, [x, 27], { size: 8.5, fontFamily, colour: palette.ink });
    }
  }
}
