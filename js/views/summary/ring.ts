// Where a loop's boxes and arrows go. Boxes stand round the picture's edge, each in a place of
// its own, so they cannot overlap; arrows cross the space that they enclose.

import type { Point } from "../../canvas/shapes.js";
import type { Curve } from "./route.js";

const MOST_STOPS = 24;
/** The least room for an arrow between two boxes. */
const GAP: Point = [26, 18];
/** A few boxes keep together in the middle, rather than flee to the corners. */
const WIDEST_GAP: Point = [220, 90];

interface Slot {
  readonly centre: Point;
  /** Towards the enclosed space. Each part is -1, 0 or 1. */
  readonly inward: Point;
}

export class Ring {
  readonly box: Point;
  readonly #area: Point;
  readonly #columns: number;
  readonly #rows: number;

  constructor(area: Point, box: Point) {
    const fitting = (axis: 0 | 1) => Math.floor((area[axis] + GAP[axis]) / (box[axis] + GAP[axis]));
    this.box = box;
    this.#area = area;
    this.#columns = Math.max(2, fitting(0));
    this.#rows = Math.max(2, fitting(1));
  }

  get capacity(): number {
    return Math.min(MOST_STOPS, 2 * (this.#columns + this.#rows) - 4);
  }

  /** The boxes' centres, and the way of an arrow from one of them to another. */
  arrange(count: number) {
    const slots = this.#slots(count);
    const curveOf = (from: number, to: number, twoWay: boolean) => {
      const [start, end] = [slots[from] as Slot, slots[to] as Slot];
      return [1, count - 1].includes(Math.abs(from - to))
        ? this.#hop(start, end, twoWay ? 8 : 0)
        : this.#chord(start, end, twoWay ? 12 : 0);
    };
    return { centres: slots.map(({ centre }) => centre), curveOf };
  }

  /** Clockwise from the top left. */
  #slots(count: number): Slot[] {
    const [width, height] = this.#area;
    if (count === 1) return [{ centre: [width / 2, height / 2], inward: [0, 0] }];
    const proportionate = Math.round(
      ((count / 2) * (this.#rows - 2)) / (this.#columns + this.#rows),
    );
    // The sides get their share once the corners are filled, and more if a row would overflow.
    const spare = Math.min(proportionate, Math.floor(count / 2) - 2);
    const side = Math.max(0, spare, Math.ceil(count / 2) - this.#columns);
    const [top, bottom] = [Math.ceil(count / 2) - side, Math.floor(count / 2) - side];

    const coordinate = (axis: 0 | 1, boxes: number, share: number) => {
      const room = this.#area[axis] - this.box[axis];
      const span = Math.min(room, (boxes - 1) * (this.box[axis] + WIDEST_GAP[axis]));
      return this.#area[axis] / 2 + (share - 0.5) * span;
    };
    const slot = (across: number, down: number): Slot => {
      const edge = (share: number) => (share === 0 ? 1 : share === 1 ? -1 : 0);
      return {
        centre: [coordinate(0, top, across), coordinate(1, side + 2, down)],
        inward: [side > 0 ? edge(across) : 0, edge(down)],
      };
    };
    const along = (length: number) =>
      Array.from({ length }, (_, index) => (length > 1 ? index / (length - 1) : 0.5));
    const between = along(side + 2).slice(1, -1);
    return [
      ...along(top).map((share) => slot(share, 0)),
      ...between.map((share) => slot(1, share)),
      ...along(bottom).map((share) => slot(1 - share, 1)),
      ...between.map((share) => slot(0, 1 - share)),
    ];
  }

  /** A straight arrow between neighbours, `shift` to the left of the line that joins them. */
  #hop(from: Slot, to: Slot, shift: number): Curve {
    const [dx, dy] = [to.centre[0] - from.centre[0], to.centre[1] - from.centre[1]];
    const length = Math.hypot(dx, dy);
    const inBox = Math.min(this.box[0] / 2 / Math.abs(dx), this.box[1] / 2 / Math.abs(dy));
    const point = (share: number): Point => [
      from.centre[0] + dx * share + (dy / length) * shift,
      from.centre[1] + dy * share - (dx / length) * shift,
    ];
    return [point(inBox), point(0.5), point(0.5), point(1 - inBox)];
  }

  /** An arrow through the enclosed space, bent `shift` to the left. */
  #chord(from: Slot, to: Slot, shift: number): Curve {
    const [start, end] = [this.#port(from, to, 0.4), this.#port(to, from, 1)];
    const distance = Math.hypot(end[0] - start[0], end[1] - start[1]);
    const left: Point = [(end[1] - start[1]) / distance, (start[0] - end[0]) / distance];
    const control = ({ inward }: Slot, port: Point): Point => {
      const reach = (axis: 0 | 1) => {
        const enclosed = this.#area[axis] - 2 * this.box[axis];
        const depth = Math.min(0.3 * distance + 10, 0.6 * enclosed);
        return port[axis] + inward[axis] * depth + left[axis] * shift;
      };
      return [reach(0), reach(1)];
    };
    return [start, control(from, start), control(to, end), end];
  }

  /** On the inner edge, leaning towards the other end, so that arrows do not meet in one point. */
  #port({ centre, inward }: Slot, other: Slot, lean: number): Point {
    const offset = (axis: 0 | 1) => {
      const towards = (other.centre[axis] - centre[axis]) / this.#area[axis];
      const corner = inward[0] !== 0 && inward[1] !== 0 ? 2 : 0;
      if (inward[axis] !== 0) return inward[axis] * (this.box[axis] / 2 - corner);
      return lean * Math.tanh(3 * towards) * 0.36 * this.box[axis];
    };
    return [centre[0] + offset(0), centre[1] + offset(1)];
  }
}
