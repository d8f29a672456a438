import type { Colours } from "../../../canvas/palette.js";
import { at, box, disc, fill, type Point, stroke } from "../../../canvas/shapes.js";
import type { Pen } from "../../../canvas/surface.js";
import { drawDish, drawOnion, drawTomato } from "./food.js";

/** Light and dark defaults, which `--pg-<name>` overrides. */
export const ROOM_COLOURS = {
  floor: ["#f7f1e6", "#404859"],
  "floor-tile": ["#efe7d8", "#464f61"],
  counter: ["#dfbd8f", "#8a6d4c"],
  "counter-edge": ["#bd9463", "#5b4631"],
} as const;

/** The height of a counter's front, which shows where no other counter hides it. */
const FRONT = 0.12;

export function cellCentre([x, y]: Point): Point {
  return [x + 0.5, y + 0.5];
}

/** The middle of a counter's top, where things stand. */
export function worktop([x, y]: Point): Point {
  return [x + 0.5, y + 0.5 - FRONT / 2];
}

/** Every cell with its letter, in reading order. */
export function cellsOf(grid: readonly string[]): { cell: Point; kind: string }[] {
  return grid.flatMap((row, y) => [...row].map((kind, x) => ({ cell: [x, y] as const, kind })));
}

/** Everything that never changes during a game. */
export function drawRoom(
  pen: Pen,
  grid: readonly string[],
  palette: Colours<typeof ROOM_COLOURS>,
): void {
  const cells = cellsOf(grid);
  const [columns, rows] = [grid[0]?.length ?? 0, grid.length];
  box(pen, [columns / 2, rows / 2], [columns, rows], 0.14);
  pen.clip();

  for (const { cell, kind } of cells) {
    const [x, y] = cell;
    if (kind === " ") {
      box(pen, cellCentre(cell), [1, 1], 0, (x + y) % 2 ? palette["floor-tile"] : palette.floor);
      if (grid[y - 1]?.[x] !== " ") box(pen, [x + 0.5, y + 0.04], [1, 0.08], 0, "#00000016");
    } else {
      const below = grid[y + 1]?.[x] ?? " ";
      const height = below === " " ? 1 - FRONT : 1;
      box(pen, cellCentre(cell), [1, 1], 0, palette["counter-edge"]);
      box(pen, [x + 0.5, y + height / 2], [0.985, height - 0.015], 0.03, palette.counter);
      at(pen, worktop(cell), 1, () => drawFixture(pen, kind));
    }
  }
}

function drawFixture(pen: Pen, kind: string): void {
  if (kind === "O") drawCrate(pen, drawOnion);
  else if (kind === "T") drawCrate(pen, drawTomato);
  else if (kind === "D") drawDishStack(pen);
  else if (kind === "S") drawHatch(pen);
  else if (kind === "P") box(pen, [0, 0], [0.9, 0.8], 0.09, "#394150");
}

function drawCrate(pen: Pen, drawIngredient: (pen: Pen) => void): void {
  box(pen, [0, 0], [0.76, 0.66], 0.06, "#5d3d20");
  stroke(pen, "#a26f39", 0.06);
  const heap: Point[] = [
    [-0.16, -0.1],
    [0.16, -0.11],
    [0, 0.07],
  ];
  for (const centre of heap) at(pen, centre, 0.92, () => drawIngredient(pen));
  box(pen, [0, 0.28], [0.82, 0.17], 0.04, "#b57f44");
  for (const x of [-0.33, 0.33]) disc(pen, [x, 0.28], 0.018, "#5d3d20");
}

function drawDishStack(pen: Pen): void {
  box(pen, [0, 0], [0.8, 0.72], 0.09, "#8fb0c9");
  for (const y of [0.11, 0.04, -0.03, -0.1]) at(pen, [0, y], 1.15, () => drawDish(pen));
}

function drawHatch(pen: Pen): void {
  box(pen, [0, 0.02], [0.8, 0.72], 0.06, "#28454a");
  for (let stripe = 0; stripe < 5; stripe++) {
    const colour = stripe % 2 ? "#fffaf0" : "#2a9d8f";
    box(pen, [(stripe - 2) * 0.176, -0.27], [0.176, 0.24], [0, 0, 0.088, 0.088], colour);
  }
  // A service bell.
  disc(pen, [0, -0.01], 0.035, "#ffe49a");
  pen.beginPath();
  pen.arc(0, 0.21, 0.19, Math.PI, 0);
  fill(pen, "#f4c542");
  pen.beginPath();
  pen.arc(0, 0.21, 0.13, 1.15 * Math.PI, 1.4 * Math.PI);
  stroke(pen, "#fff3c9", 0.025);
  box(pen, [0, 0.24], [0.5, 0.06], 0.03, "#e3e8ee");
}
