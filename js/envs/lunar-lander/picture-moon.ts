import {
  clamp,
  dashed,
  faded,
  line,
  OUTLINE,
  polygon,
  puffs,
  scatter,
  star,
} from "../../canvas/scenery.js";
import { at, box, disc, mix, oval, type Point, stroke } from "../../canvas/shapes.js";
import type { VectorSheet } from "../../canvas/surface.js";
import type { VectorPen } from "../../canvas/svg-pen.js";

export const PAD = { x: 10, half: 2, height: 3.3 };

const WORLD_WIDTH = 20;

const COLOURS = {
  space: ["#cfd5f3", "#1f2542"],
  "space-glow": ["#f3e3ee", "#3d3a6b"],
  star: ["#ffffff", "#cdd6f5"],
  ridge: ["#b9b6dc", "#383b61"],
  moon: ["#9a98bd", "#5e6085"],
  "moon-edge": ["#efeaf7", "#a6a8c9"],
  crater: ["#8381a9", "#4b4d70"],
} as const;

export interface Camera {
  /** CSS pixels in a metre. */
  readonly scale: number;
  /** Where a point of the world is on the sheet. */
  at(point: Point): Point;
}

type Terrain = readonly number[] | undefined;

/** The terrain has a height every 2 m. Beyond its ends the ground is level. */
export function groundAt(terrain: Terrain, x: number): number {
  const index = clamp(x, 0, WORLD_WIDTH) / 2;
  const height = (corner: number) => terrain?.[corner] ?? PAD.height;
  return mix(height(Math.floor(index)), height(Math.ceil(index)), index % 1);
}

/** It is too far away to move with the camera. */
export function drawSky({ pen, width, height, colours }: VectorSheet): void {
  const { space, "space-glow": glow, star: light, ridge } = colours(COLOURS);
  const size = Math.min(height, width / 1.5) / 290;
  box(pen, [width / 2, height / 2], [width, height], 0, space);
  for (const tall of [0.72, 0.57, 0.44]) {
    faded(pen, 0.3, () => oval(pen, [width / 2, height], [1.2 * width, tall * height], glow));
  }
  for (let index = 0; index < Math.min(44, width / 10); index++) {
    const centre: Point = [width * scatter(index), 0.7 * height * scatter(index + 0.37)];
    if (index % 6) disc(pen, centre, 0.6 + 0.8 * size * scatter(index + 0.7), light);
    else star(pen, centre, [1.5 + 3.5 * size, 0.5 + 0.8 * size], 4, light);
  }
  at(pen, [0.87 * width, 0.2 * height], size, () => drawEarth(pen, light));
  const crest = Array.from({ length: Math.ceil(width / size / 34) + 2 }, (_, index) => [
    34 * size * index,
    0.78 * height - size * (26 * scatter(index + 9) + 14 * Math.sin(0.9 * index)),
  ]);
  polygon(pen, [...crest.flat(), width, height, 0, height], ridge);
}

function drawEarth(pen: VectorPen, light: string): void {
  faded(pen, 0.18, () => disc(pen, [0, 0], 29, light));
  pen.save();
  disc(pen, [0, 0], 23, "#5c9fe6");
  pen.clip();
  for (const land of [
    [-19, -11, -9, -15, -3, -9, -9, -3, -5, 4, -7, 12, -11, 3, -14, -4],
    [8, -12, 20, -12, 22, 0, 15, 9, 12, 0, 7, -3],
  ]) {
    polygon(pen, land, "#7fcb8f");
    stroke(pen, "#7fcb8f", 4);
  }
  line(pen, [-2, -18, 8, -18], "#ffffff", 3);
  line(pen, [-1, 14, 10, 14], "#ffffff", 3);
  line(pen, [-22, 6, -15, 6], "#ffffff", 3);
  disc(pen, [-8, -6], 32);
  faded(pen, 0.22, () => stroke(pen, OUTLINE, 14));
  pen.restore();
}

export function drawGround(sheet: VectorSheet, camera: Camera, terrain: Terrain): void {
  const { pen, palette, width, height } = sheet;
  const { moon, "moon-edge": edge, crater } = sheet.colours(COLOURS);
  const { scale } = camera;
  const surface = (x: number) => camera.at([x, groundAt(terrain, x)]);
  const corners = Array.from({ length: 11 }, (_, index) => surface(2 * index));
  const [left, right] = [surface(0), surface(WORLD_WIDTH)];
  const [start, end] = [Math.min(0, left[0]), Math.max(width, right[0])];
  const profile: Point[] = [[start, left[1]], ...corners, [end, right[1]]];
  const below = (depth: number) => {
    const floor = Math.max(height, ...profile.map(([, y]) => y + depth));
    return [...profile.flatMap(([x, y]) => [x, y + depth]), end, floor, start, floor];
  };
  polygon(pen, below(0), edge);
  polygon(pen, below(Math.max(1.5, 0.11 * scale)), moon);

  for (let index = -8; index < 28; index++) {
    const x = index + 0.6 * scatter(index);
    const [across, top] = surface(x);
    const depth = 0.75 + 1.7 * scatter(index + 0.4) ** 2;
    const radius = scale * (0.1 + 0.3 * scatter(index + 0.8) ** 2);
    const y = top + depth * scale;
    faded(pen, 0.4, () =>
      oval(pen, [across, y + 0.1 * radius], [1.1 * radius, 0.45 * radius], edge),
    );
    oval(pen, [across, y], [radius, 0.38 * radius], crater);
  }
  // An episode ends at these lines.
  for (const [x, y] of [left, right]) {
    faded(pen, 0.45, () => dashed(pen, 4, () => line(pen, [x, y, x, 0], palette.muted, 1.2)));
  }
  // The pad keeps its true width, but stays thick enough to find from far away.
  const detail = Math.max(scale, Math.min(22, height / 7)) / 30;
  at(pen, camera.at([PAD.x, PAD.height]), detail, () => drawPad(pen, (PAD.half * scale) / detail));
}

/** What the main engine blows up from the ground under the hull, if that is near. */
export function drawDust(
  { pen, colours }: VectorSheet,
  camera: Camera,
  terrain: Terrain,
  [x, y]: Point,
  phase: number,
): void {
  const ground = groundAt(terrain, x);
  const strength = clamp((ground + 2.6 - y) / 1.4, 0, 1);
  if (strength === 0) return;
  const colour = colours(COLOURS)["moon-edge"];
  at(pen, camera.at([x, ground]), (strength * camera.scale) / 30, () => {
    for (const way of [-1, 1]) {
      at(pen, [8 * way, -3], 1, () => puffs(pen, [44 * way, -9], 9, phase / 6, colour));
    }
  });
}

/** Draws from the middle of its top. */
function drawPad(pen: VectorPen, half: number): void {
  for (const x of [-half, half]) {
    line(pen, [x, 2, x, -13], OUTLINE, 1.8);
    faded(pen, 0.3, () => disc(pen, [x, -15], 7, "#4fd1b5"));
    disc(pen, [x, -15], 3.4, "#4fd1b5");
    stroke(pen, OUTLINE, 1);
  }
  box(pen, [0, 4], [2 * half, 8], 1.5, "#394150");
  // As many at any scale, so that none pops in while the camera moves.
  const step = (2 * half - 8) / 8;
  for (let stripe = 0; stripe < 8; stripe++) {
    const x = 4 - half + (stripe + 0.25) * step;
    const end = x + step / 2;
    polygon(pen, [x + 1.5, 2, end + 1.5, 2, end - 1.5, 6.3, x - 1.5, 6.3], "#fffaf0");
  }
}
