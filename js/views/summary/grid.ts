// Where the boxes go when episodes run from a start to an end: each in a cell of a grid, so they
// cannot overlap, in the arrangement with the shortest and least tangled arrows that annealing finds.

import type { Point } from "../../canvas/shapes.js";
import { crosses, passesThrough } from "./route.js";

/** Boxes are numbered in the order of an episode: the start, the stops, the end. */
export interface Link {
  readonly from: number;
  readonly to: number;
  /** From 0 to 1. */
  readonly weight: number;
}

const MOST_STOPS = 24;
/** The least room for arrows between two boxes, enough for their figures too, and the most. */
const GAP: Point = [28, 24];
const ROOMY_GAP: Point = [46, 32];
const WIDEST_GAP: Point = [90, 52];
const LONGEST_SIDE = 7;
const RUNS = 8;
const TRIALS_PER_BOX = 400;
/** Against 1 for the heaviest arrow's length of one cell. */
const COST = {
  blocked: 5,
  crossing: 3.5,
  backwards: 0.35,
  misplaced: 1.5,
  start: 1.2,
  end: 3,
  corner: 0.9,
};

export class Grid {
  readonly #area: Point;
  readonly #box: Point;
  readonly #counts: Point;

  /** Leaves wider gaps if so many stops still fit. */
  constructor(area: Point, box: Point, stops: number) {
    const countsWith = (gap: Point): Point => {
      const fitting = (axis: 0 | 1) =>
        Math.floor((area[axis] + gap[axis]) / (box[axis] + gap[axis]));
      const count = (axis: 0 | 1) => Math.min(LONGEST_SIDE, Math.max(2, fitting(axis)));
      return [count(0), count(1)];
    };
    const roomy = countsWith(ROOMY_GAP);
    [this.#area, this.#box] = [area, box];
    this.#counts = capacityOf(roomy) >= stops ? roomy : countsWith(GAP);
  }

  get capacity(): number {
    return capacityOf(this.#counts);
  }

  /** The boxes' centres, and the points between cells where arrows may turn. */
  arrange(boxes: number, links: readonly Link[]) {
    const cells = anneal(this.#counts, this.#area[1] > this.#area[0] ? 1 : 0, boxes, links);
    const [columns, rows] = ([0, 1] as const).map((axis) => {
      const used = [...new Set(cells.map((cell) => cell[axis]))].sort((a, b) => a - b);
      const room = (this.#area[axis] - this.#box[axis]) / Math.max(1, used.length - 1);
      const step = Math.min(room, this.#box[axis] + WIDEST_GAP[axis]);
      const at = (index: number) => this.#area[axis] / 2 + (index - (used.length - 1) / 2) * step;
      return {
        centres: cells.map((cell) => at(used.indexOf(cell[axis]))),
        gutters: used.slice(1).map((_, index) => at(index + 0.5)),
      };
    }) as [Spacing, Spacing];
    return {
      centres: columns.centres.map((x, box): Point => [x, rows.centres[box] ?? 0]),
      turns: columns.gutters.flatMap((x) => rows.gutters.map((y): Point => [x, y])),
    };
  }
}

/** The start and the end take a cell each, and a few empty ones let arrows through. */
function capacityOf([columns, rows]: Point): number {
  const cells = columns * rows;
  return Math.min(MOST_STOPS, cells - 2 - Math.max(0, Math.ceil((cells - 16) / 3)));
}

type Spacing = { centres: number[]; gutters: number[] };

/** Each box's cell. Episodes run along the axis `along`. The same input gives the same result. */
function anneal(counts: Point, along: 0 | 1, boxes: number, links: readonly Link[]): Point[] {
  const cells = Array.from(
    { length: counts[0] * counts[1] },
    (_, cell): Point => [cell % counts[0], Math.floor(cell / counts[0])],
  ).sort((a, b) => a[along] - b[along]);
  const costOf = costFunction(counts[along] - 1, along, boxes, links);
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const swap = (a: number, b: number) => {
    [cells[a], cells[b]] = [cells[b] as Point, cells[a] as Point];
  };

  // The first so many cells are those of the boxes.
  let cost = costOf(cells);
  let best = { cost, cells: cells.slice(0, boxes) };
  const trials = TRIALS_PER_BOX * boxes;
  for (let trial = 0; trial < RUNS * trials; trial++) {
    const temperature = 2 * 0.04 ** ((trial % trials) / trials);
    const [box, other] = [Math.floor(random() * boxes), Math.floor(random() * cells.length)];
    const bearable = cost - temperature * Math.log(random());
    swap(box, other);
    const tried = costOf(cells, bearable);
    if (tried > bearable) swap(box, other);
    else cost = tried;
    if (cost < best.cost) best = { cost, cells: cells.slice(0, boxes) };
  }
  return best.cells;
}

/** The function stops counting once the cost is past `bound`. */
function costFunction(last: number, along: 0 | 1, boxes: number, links: readonly Link[]) {
  // Two arrows between the same boxes run side by side, so the heavier stands for both.
  const lines = links
    .toSorted((a, b) => b.weight - a.weight)
    .filter(
      ({ from, to }, at, all) => !all.slice(0, at).some((it) => it.from === to && it.to === from),
    );
  const solid: Point = [0.84, 0.76];

  return (cells: readonly Point[], bound = Infinity) => {
    const cell = (box: number) => cells[box] as Point;
    let cost = COST.start * cell(0)[along] + COST.end * (last - cell(boxes - 1)[along]);
    // The start is best where reading begins, and the end across from it.
    cost += COST.corner * ((cell(0)[1 - along] ?? 0) - (cell(boxes - 1)[1 - along] ?? 0) / 2);
    for (let box = 0; box < boxes; box++) {
      cost += COST.misplaced * (cell(box)[along] / last - box / (boxes - 1)) ** 2;
    }
    for (const { from, to, weight } of lines) {
      const [a, b] = [cell(from), cell(to)];
      const length = Math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2);
      cost += (0.4 + weight) * (length + COST.backwards * Math.max(0, a[along] - b[along]));
    }
    for (let line = 0; line < lines.length && cost <= bound; line++) {
      const { from, to } = lines[line] as Link;
      const [a, b] = [cell(from), cell(to)];
      for (let box = 0; box < boxes; box++) {
        if (box !== from && box !== to && passesThrough(a, b, cell(box), solid))
          cost += COST.blocked;
      }
      for (let other = 0; other < line; other++) {
        const link = lines[other] as Link;
        if (crosses(a, b, cell(link.from), cell(link.to))) cost += COST.crossing;
      }
    }
    return cost;
  };
}
