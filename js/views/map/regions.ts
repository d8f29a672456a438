// A graph's states as convex polygons in the plane of two columns. The picture is the unit square.

import type { Observations, State, Test, Vocabulary } from "../../base/vocabulary.js";
import { mix, type Point } from "../../canvas/shapes.js";
import { isTree } from "../../canvas/states.js";
import { listed } from "../../canvas/words.js";
import { type Axis, inFigures, quantile, sorted, valuesOf } from "./axes.js";

/** The points where `a·x + b·y` is `c`. */
type Line = readonly [a: number, b: number, c: number];

interface Corner {
  readonly point: Point;
  /** What the edge to the next corner lies on. Null on the frame. */
  readonly line: Line | null;
}

export interface Cell {
  /** Partial where the plane does not decide the whole state. */
  readonly state: State;
  readonly corners: readonly Corner[];
}

export interface Partition {
  readonly cells: readonly Cell[];
  /** Says what is held fixed or left out. Empty if the cells are the graph's states exactly. */
  readonly caveat: string;
}

export type Segment = readonly [Point, Point];

const SQUARE = (
  [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ] as const
).map((point) => ({ point, line: null }));
const TINY = 1e-9;
/** Past this, the cuts of the upright axis are left out. */
const MOST_CELLS = 1600;
const MOST_NAMED = 6;

export function partition(
  vocabulary: Vocabulary,
  axes: readonly [Axis, Axis],
  observations: Observations | null,
): Partition {
  return observations && isTree(vocabulary)
    ? slice(vocabulary, axes, observations)
    : grid(vocabulary, axes);
}

/** The cells between the axes' cuts. Each pools all values of the other variables. */
function grid({ variables }: Vocabulary, axes: readonly Axis[]): Partition {
  let cells: Cell[] = [{ state: {}, corners: SQUARE }];
  const others = new Set(variables);
  for (const [direction, axis] of axes.entries()) {
    const variable = variables.find(({ name }) => name === axis.name);
    if (!variable?.cuts || cells.length * (variable.cuts.length + 1) > MOST_CELLS) continue;
    others.delete(variable);
    const lines = variable.cuts.map((cut): Line => [1 - direction, direction, axis.place(cut)]);
    cells = cells.flatMap(({ state, corners }) =>
      variable.values.slice(0, lines.length + 1).flatMap(({ name }, bin) => {
        const [low, high] = [lines[bin - 1], lines[bin]];
        const above = low ? clip(corners, low, 1) : corners;
        const inside = high ? clip(above, high, -1) : above;
        return inside.length > 0
          ? { state: { ...state, [variable.name]: name }, corners: inside }
          : [];
      }),
    );
  }
  const pooled = [...others].filter(({ values }) => values.length > 1).map(({ title }) => title);
  const caveat = `Each cell pools the states that differ in ${someNamed(pooled)}.`;
  return { cells, caveat: pooled.length > 0 ? caveat : "" };
}

/** A tree's leaves where every other column has its median, or its commonest category. */
function slice(
  { variables }: Vocabulary,
  axes: readonly [Axis, Axis],
  observations: Observations,
): Partition {
  const fixed = fixedValues(axes, observations);
  const [held, undrawn] = [new Set<string>(), new Set<string>()];
  const cells: Cell[] = [];

  const visit = (position: number, cell: Cell): void => {
    const variable = variables[position];
    const test = variable?.test;
    const others = columnsIn(test).filter((name) => !axes.some((axis) => axis.name === name));
    const loose = others.filter((name) => !fixed.has(name));
    for (const name of loose) undrawn.add(name);
    if (!variable || !test || loose.length > 0) {
      cells.push(cell);
      return;
    }
    for (const name of others) held.add(name);
    const line = lineOf(test, axes, fixed);
    for (const [answer, name] of ["no", "yes"].entries()) {
      const corners = clip(cell.corners, line, answer ? 1 : -1);
      const next = variables.findIndex(
        ({ test }) => test?.parent?.[0] === position && test.parent[1] === answer,
      );
      if (corners.length > 0)
        visit(next, { state: { ...cell.state, [variable.name]: name }, corners });
    }
  };
  visit(0, { state: {}, corners: SQUARE });

  const values = [...fixed].flatMap(([name, { words }]) => (held.has(name) ? words : []));
  const caveats = [
    values.length > 0 &&
      `Regions are a slice at ${someNamed(values)}; observations have any values of those.`,
    undrawn.size > 0 && `Tests of ${someNamed([...undrawn])} are left out, with all below them.`,
  ];
  return { cells, caveat: caveats.filter(Boolean).join(" ") };
}

function columnsIn(test: Test | undefined): string[] {
  if (!test) return [];
  const { question } = test;
  return "is" in question ? [question.is.column] : question.atLeast.terms.map(([name]) => name);
}

type Fixed = Map<
  string,
  { readonly number: number; readonly name: string; readonly words: string }
>;

/** Leaves out the columns that are defined from an axis, which cannot stay fixed while it varies. */
function fixedValues(axes: readonly Axis[], observations: Observations): Fixed {
  const fixed: Fixed = new Map();
  const varying = axes.flatMap(({ name }) => name ?? []);
  for (const { name, title, kind, values, expression } of observations.columns) {
    if (varying.includes(name) || varying.some((other) => mentions(expression ?? "", other))) {
      varying.push(name);
      continue;
    }
    const ascending = sorted(valuesOf(observations, name));
    if (kind === "number") {
      const number = roundedMedian(ascending);
      fixed.set(name, { number, name: String(number), words: `${title} = ${inFigures(number)}` });
      continue;
    }
    const run = (value: number) => ascending.lastIndexOf(value) - ascending.indexOf(value);
    const number = [...new Set(ascending)].sort((a, b) => run(b) - run(a))[0] ?? 0;
    const value = values?.[number];
    fixed.set(name, {
      number,
      name: value?.name ?? "",
      words: value?.label ?? `${title} = ${number}`,
    });
  }
  return fixed;
}

/** To a tenth of the values' spread or finer, so that the caption gives the very number that is used. */
function roundedMedian(ascending: readonly number[]): number {
  const median = quantile(ascending, 0.5);
  const spread = quantile(ascending, 0.9) - quantile(ascending, 0.1);
  const step = 10 ** Math.floor(Math.log10(spread / 10));
  return step > 0 ? Math.round(median / step) * step : median;
}

function mentions(expression: string, name: string): boolean {
  const isLetter = (letter = "") => /[\p{L}\p{N}_]/u.test(letter);
  const parts = expression.split(name);
  return parts.slice(1).some((after, at) => !isLetter(parts[at]?.at(-1)) && !isLetter(after[0]));
}

/** The test's answer is yes on this line and above it. */
function lineOf({ question }: Test, axes: readonly [Axis, Axis], fixed: Fixed): Line {
  if ("is" in question) {
    return [0, 0, fixed.get(question.is.column)?.name === question.is.value ? -1 : 1];
  }
  const line: [number, number, number] = [0, 0, question.atLeast.threshold];
  for (const [name, weight] of question.atLeast.terms) {
    const direction = axes.findIndex((axis) => axis.name === name) as 0 | 1;
    const range = axes[direction]?.range;
    line[2] -= weight * (range ? range[0] : (fixed.get(name)?.number ?? 0));
    if (range) line[direction] += weight * (range[1] - range[0]);
  }
  return line[0] === 0 && line[1] === 0 ? [0, 0, line[2] <= 0 ? -1 : 1] : line;
}

/** The part of a convex polygon above a line (1) or below it (-1). Empty if that has no area. */
function clip(corners: readonly Corner[], line: Line, side: 1 | -1): readonly Corner[] {
  const height = ([x, y]: Point) => side * (line[0] * x + line[1] * y - line[2]);
  const kept = corners.flatMap((corner, at): Corner[] => {
    const [from, to] = [corner.point, (corners[(at + 1) % corners.length] as Corner).point];
    const [here, next] = [height(from), height(to)];
    if (here > 0 === next > 0) return here > 0 ? [corner] : [];
    const share = here / (here - next);
    const point: Point = [mix(from[0], to[0], share), mix(from[1], to[1], share)];
    return here > 0 ? [corner, { point, line }] : [{ point, line: corner.line }];
  });
  return areaOf(kept) > TINY ? kept : [];
}

function edgesOf(corners: readonly Corner[]) {
  return corners.map(({ point, line }, at) => {
    const ends: Segment = [point, (corners[(at + 1) % corners.length] as Corner).point];
    return { line, ends };
  });
}

function areaOf(corners: readonly Corner[]): number {
  return edgesOf(corners).reduce((sum, { ends: [a, b] }) => sum + a[0] * b[1] - b[0] * a[1], 0) / 2;
}

export function contains({ corners }: Cell, [x, y]: Point): boolean {
  return corners.every(({ point: a }, at) => {
    const b = (corners[(at + 1) % corners.length] as Corner).point;
    return (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]) >= -TINY;
  });
}

/** Each stretch of boundary that two cells share, with both. */
export function borders<Some extends Cell>(cells: readonly Some[]) {
  type Stretch = { cell: Some; ends: Segment; span: Point };
  const sides = new Map<Line, [Stretch[], Stretch[]]>();
  for (const cell of cells) {
    for (const { line, ends } of edgesOf(cell.corners)) {
      if (!line) continue;
      const along = ([x, y]: Point) => (line[0] * y - line[1] * x) / Math.hypot(line[0], line[1]);
      // All cells run anticlockwise, so those on the two sides of a line go opposite ways along it.
      const isForward = along(ends[0]) < along(ends[1]);
      const [low, high] = isForward ? ends : [ends[1], ends[0]];
      if (!sides.has(line)) sides.set(line, [[], []]);
      sides
        .get(line)
        ?.[isForward ? 0 : 1].push({ cell, ends: [low, high], span: [along(low), along(high)] });
    }
  }
  return [...sides.values()].flatMap(([left, right]) =>
    left.flatMap((a) =>
      right.flatMap((b) => {
        const [start, end] = [a.span[0] > b.span[0] ? a : b, a.span[1] < b.span[1] ? a : b];
        const ends: Segment = [start.ends[0], end.ends[1]];
        return end.span[1] - start.span[0] > TINY ? { cells: [a.cell, b.cell] as const, ends } : [];
      }),
    ),
  );
}

function someNamed(names: readonly string[]): string {
  const rest = names.length - MOST_NAMED;
  return listed(rest > 1 ? [...names.slice(0, MOST_NAMED), `${rest} more`] : names);
}
