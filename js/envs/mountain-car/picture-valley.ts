import type { Colours } from "../../canvas/palette.js";
import { faded, line, OUTLINE, polygon, scatter, star, turned } from "../../canvas/scenery.js";
import { at, box, disc, oval, type Point, stroke } from "../../canvas/shapes.js";
import type { VectorSheet } from "../../canvas/surface.js";
import type { VectorPen } from "../../canvas/svg-pen.js";
import { AXLE } from "./picture-van.js";

/** The road on the sheet, in CSS pixels. */
export interface Road {
  /** The van's length. */
  readonly unit: number;
  /** Across, for each unit of position. */
  readonly run: number;
  /** Up, for each unit of height. */
  readonly rise: number;
  at(position: number): Point;
}

const COLOURS = {
  sky: ["#d9eefa", "#27314d"],
  sun: ["#ffe49a", "#e9ecf2"],
  cloud: ["#ffffff", "#3c4868"],
  peak: ["#b5cde6", "#364364"],
  snow: ["#f6fbff", "#7483a8"],
  forest: ["#a3cdbb", "#2c4552"],
  pine: ["#3f8f6b", "#24574b"],
  grass: ["#93c96f", "#3d6e4d"],
  "grass-shade": ["#7fba62", "#346044"],
  road: ["#e8d0a4", "#a08660"],
  "road-edge": ["#bd9463", "#5b4631"],
} as const;

type ValleyColours = Colours<typeof COLOURS>;

const [LEFT_END, GOAL] = [-1.2, 0.5];

/** The van rests on both wheels, so it lies along the chord between them. */
export function poseOn(road: Road, position: number): { base: Point; tilt: number } {
  const slope = (3 * road.rise * Math.cos(3 * position)) / road.run;
  const reach = (AXLE * road.unit) / 100 / Math.hypot(1, slope) / road.run;
  const [[x0, y0], [x1, y1]] = [road.at(position - reach), road.at(position + reach)];
  return { base: [(x0 + x1) / 2, (y0 + y1) / 2], tilt: Math.atan2(y1 - y0, x1 - x0) };
}

export function drawValley(sheet: VectorSheet, road: Road): void {
  const { pen, width, height } = sheet;
  const colours = sheet.colours(COLOURS);
  const { unit } = road;
  drawDistance(sheet, road, colours);

  const positionAt = (x: number) => (x - road.at(0)[0]) / road.run;
  const profile = Array.from({ length: 65 }, (_, step) =>
    road.at(positionAt((width * (step - 2)) / 60)),
  );
  const lowered = (depth: number) => profile.flatMap(([x, y]) => [x, y + depth]);
  const below = (depth: number) => [...lowered(depth), width, height + depth, 0, height + depth];
  // The road is a band under the profile, on which the wheels run.
  pen.save();
  polygon(pen, below(0), colours.grass);
  pen.clip();
  polygon(pen, below(1.15 * unit), colours["grass-shade"]);
  line(pen, lowered(0), colours["road-edge"], 0.3 * unit);
  line(pen, lowered(0), colours.road, 0.22 * unit);
  pen.restore();

  for (let plant = 0; plant < 30; plant++) {
    const [x, top] = road.at(positionAt((width * (plant + scatter(plant))) / 30));
    const depth = 0.4 * unit + scatter(plant + 0.3) * (height - top - 0.4 * unit);
    if (top + depth > height - 3) continue;
    at(pen, [x, top + depth], unit / 100, () => {
      if (depth > 1.25 * unit && plant % 2) drawPine(pen, colours.pine);
      else if (plant % 3) line(pen, [-5, -6, -2, 0, 0, -9, 2, 0, 5, -6], colours.pine, 1.6);
      else {
        star(pen, [0, 0], [5, 3], 5, colours.snow);
        disc(pen, [0, 0], 1.8, "#f4c542");
      }
    });
  }
  const { base, tilt } = poseOn(road, LEFT_END);
  turned(pen, base, unit / 100, tilt, () => drawBarrier(pen));
  at(pen, road.at(GOAL), unit / 100, () => drawFlag(pen));
}

/** The sky, the far peaks and the forest. */
function drawDistance(sheet: VectorSheet, road: Road, colours: ValleyColours): void {
  const { pen, width, height } = sheet;
  const [middle, floor] = road.at(-Math.PI / 6);
  const scale = road.rise / 70;
  box(pen, [width / 2, height / 2], [width, height], 0, colours.sky);
  const sun: Point = [0.33 * width, 0.16 * floor];
  faded(pen, 0.25, () => disc(pen, sun, 0.42 * road.unit, colours.sun));
  disc(pen, sun, 0.29 * road.unit, colours.sun);
  for (const [x, y, size] of [
    [0.41, 0.22, 1],
    [0.68, 0.13, 0.8],
  ] as const) {
    at(pen, [x * width, y * floor], (size * road.unit) / 60, () => {
      box(pen, [0, 0], [62, 13], 7, colours.cloud);
      disc(pen, [-9, -7], 11, colours.cloud);
      disc(pen, [9, -4], 9, colours.cloud);
    });
  }
  for (const [along, tall] of [
    [-0.62, 150],
    [0.52, 175],
    [-0.2, 132],
    [0.16, 150],
  ] as const) {
    at(pen, [middle + along * road.run, floor - tall * scale], scale, () => {
      polygon(pen, [0, 0, 150, 180, -150, 180], colours.peak);
      polygon(pen, [0, 0, 25, 30, 13, 26, 5, 37, -5, 27, -14, 34, -25, 30], colours.snow);
      faded(pen, 0.07, () => polygon(pen, [0, 0, 150, 180, 30, 180, 5, 37], OUTLINE));
    });
  }
  at(pen, [middle, floor], scale, () => {
    const reach = (0.62 * road.run) / scale;
    box(pen, [0, -20], [2 * reach, 50], 0, colours.forest);
    const tips = Array.from({ length: Math.ceil(reach / 6) }, (_, tree) => {
      const x = 12 * tree - reach;
      return [x, -44, x + 6, -58 - 12 * scatter(tree)];
    });
    polygon(pen, [...tips.flat(), reach + 12, -44], colours.forest);
  });
}

function drawPine(pen: VectorPen, colour: string): void {
  faded(pen, 0.15, () => oval(pen, [0, 0], [15, 4], OUTLINE));
  box(pen, [0, -5], [6, 11], 1, "#7a5533");
  for (const [y, half] of [
    [-9, 19],
    [-23, 15],
    [-36, 11],
  ] as const) {
    polygon(pen, [-half, y, 0, y - 24, half, y], colour);
  }
}

/** The logs that stop the van, drawn from where it stops. */
function drawBarrier(pen: VectorPen): void {
  for (const [x, y] of [
    [-85, 0],
    [-64, -6],
    [-79, -20],
  ] as const) {
    disc(pen, [x, y], 10, "#e2b877");
    stroke(pen, "#7a5533", 3);
    disc(pen, [x, y], 4);
    stroke(pen, "#b57f44", 1.5);
  }
}

function drawFlag(pen: VectorPen): void {
  line(pen, [0, 2, 0, -108], OUTLINE, 5);
  line(pen, [0, 2, 0, -108], "#fffaf0", 2.4);
  const wave = (column: number) => -105 + 2.5 * Math.sin(1.6 * column);
  for (let square = 0; square < 12; square++) {
    const [column, row] = [square % 4, Math.floor(square / 4)];
    const [x, near, far] = [2 + 10 * column, wave(column) + 9 * row, wave(column + 1) + 9 * row];
    const colour = (column + row) % 2 ? "#ffffff" : OUTLINE;
    polygon(pen, [x, near, x + 10, far, x + 10, far + 9, x, near + 9], colour);
    stroke(pen, OUTLINE, 0.8);
  }
  disc(pen, [0, -110], 4, "#f4c542");
}
