// Arrows between boxes that go round the others.

import { mix, type Point } from "../../canvas/shapes.js";

/** A cubic Bézier curve. */
export type Curve = readonly [Point, Point, Point, Point];

export interface Box {
  readonly centre: Point;
  readonly size: Point;
  /** A part that sticks out, at which arrows stop too. */
  readonly badge?: Box;
}

const CLEARANCE = 8;
const CORNER = 14;
/** Between arrows that run side by side. */
const LANE = 6;
/** In pixels of length. */
const COST = { turn: 30, sharedTurn: 60, blocked: 2000 };

/** Its sign tells on which side of the line ab the point lies. */
export function side(a: Point, b: Point, point: Point): number {
  return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]);
}

export function passesThrough(a: Point, b: Point, centre: Point, size: Point): boolean {
  const across = Math.abs(b[0] - a[0]);
  const down = Math.abs(b[1] - a[1]);
  return (
    Math.abs(a[0] + b[0] - 2 * centre[0]) < across + size[0] &&
    Math.abs(a[1] + b[1] - 2 * centre[1]) < down + size[1] &&
    2 * Math.abs(side(a, b, centre)) < size[0] * down + size[1] * across
  );
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(b[0] - a[0], b[1] - a[1]);
}

export function between(a: Point, b: Point, share: number): Point {
  return [mix(a[0], b[0], share), mix(a[1], b[1], share)];
}

export class Router {
  readonly #boxes: readonly Box[];
  /** The points where an arrow may turn, and how many already do. */
  readonly #turns: Map<Point, number>;

  constructor(boxes: readonly Box[], turns: readonly Point[]) {
    this.#boxes = boxes;
    this.#turns = new Map(turns.map((turn) => [turn, 0]));
  }

  /** With `twoWay`, a straight arrow keeps to its left, so that the way back has room. */
  route(from: Box, to: Box, twoWay: boolean): Curve[] {
    const turns = this.#bestTurns(from, to);
    const length = distance(from.centre, to.centre);
    const shift = twoWay && turns.length === 0 ? (1.2 * LANE) / length : 0;
    const shifted = ([x, y]: Point): Point => [
      x + shift * (to.centre[1] - from.centre[1]),
      y - shift * (to.centre[0] - from.centre[0]),
    ];
    const corners = turns.map((turn): Point => {
      const taken = this.#turns.get(turn) ?? 0;
      this.#turns.set(turn, taken + 1);
      const lane = LANE * ([0, 1, -1][taken % 3] ?? 0);
      return [turn[0] + lane, turn[1] + lane];
    });
    const [start, end] = [shifted(from.centre), shifted(to.centre)];
    return rounded([
      exit(from, start, corners[0] ?? end),
      ...corners,
      exit(to, end, corners.at(-1) ?? start),
    ]);
  }

  /** None, one or two. */
  #bestTurns(from: Box, to: Box): Point[] {
    const others = this.#boxes.filter((box) => box !== from && box !== to);
    const leg = (a: Point, b: Point) => {
      const blocks = ({ centre, size }: Box) =>
        passesThrough(a, b, centre, [size[0] + CLEARANCE, size[1] + CLEARANCE]);
      return distance(a, b) + COST.blocked * others.filter(blocks).length;
    };
    let best = { turns: [] as Point[], cost: leg(from.centre, to.centre) };
    if (best.cost < COST.blocked) return [];
    const stages = [...this.#turns].map(([turn, taken]) => {
      const toll = COST.turn + COST.sharedTurn * taken;
      return { turn, toll, before: leg(from.centre, turn), after: leg(turn, to.centre) };
    });
    for (const first of stages) {
      for (const last of stages) {
        const onward = first === last ? 0 : leg(first.turn, last.turn) + last.toll;
        const cost = first.before + first.toll + onward + last.after;
        if (cost < best.cost) best = { turns: [...new Set([first.turn, last.turn])], cost };
      }
    }
    return best.turns;
  }
}

/** Where the line from a point inside a box to one outside it leaves the box. */
function exit({ centre, size, badge }: Box, inside: Point, outside: Point): Point {
  const share = (axis: 0 | 1) => {
    const way = outside[axis] - inside[axis];
    return (size[axis] / 2 + 1 + Math.sign(way) * (centre[axis] - inside[axis])) / Math.abs(way);
  };
  const edge = between(inside, outside, Math.min(share(0), share(1)));
  const isHidden = badge && passesThrough(edge, outside, badge.centre, badge.size);
  return isHidden ? exit(badge, edge, outside) : edge;
}

/** Straight lines through the points, with their corners rounded. */
function rounded(points: readonly Point[]): Curve[] {
  const line = (a: Point, b: Point): Curve => [a, between(a, b, 0.1), between(a, b, 0.1), b];
  const curves: Curve[] = [];
  let reached = points[0] as Point;
  for (let at = 1; at < points.length - 1; at++) {
    const [before, corner, after] = points.slice(at - 1, at + 2) as [Point, Point, Point];
    const near = (other: Point) =>
      between(corner, other, Math.min(0.4, CORNER / distance(corner, other)));
    curves.push(line(reached, near(before)), [near(before), corner, corner, near(after)]);
    reached = near(after);
  }
  return [...curves, line(reached, points.at(-1) as Point)];
}
