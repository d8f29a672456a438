// All that a Map holds, before it is given a size.

import type { Action, Observations } from "../../base/vocabulary.js";
import type { Point } from "../../canvas/shapes.js";
import { isTree, numberColumns } from "../../canvas/states.js";
import { counted, percent } from "../../canvas/words.js";
import { shortLabels } from "../state-words.js";
import {
  type Axis,
  binnedAxis,
  chooseAxes,
  linearAxis,
  type MapSubject,
  observationsOf,
  valuesOf,
} from "./axes.js";
import { borders, type Cell, contains, partition, type Segment } from "./regions.js";

/** A cell in which the agent was seen to act. */
export interface Region extends Cell {
  /** The usual one's position, and its share. */
  readonly action: number;
  readonly probability: number;
  readonly label: string;
}

/** Points are in the unit square, with y upwards. */
export interface Content {
  readonly title: string;
  readonly axes: readonly [Axis, Axis];
  readonly actions: readonly Action[];
  readonly regions: readonly Region[];
  readonly hasUnseenCells: boolean;
  /** Between states with the same usual action or none, and between those whose actions differ. */
  readonly borders: { readonly minor: readonly Segment[]; readonly major: readonly Segment[] };
  /** The observations of each action that has any, the commonest action first. */
  readonly points: ReadonlyMap<number, readonly Point[]>;
  readonly path: readonly Point[];
  /** How much is on show. */
  readonly caption: string;
  /** What is held fixed or left out, if anything is. */
  readonly caveat: string;
  /** The test that a learned graph begins with. */
  readonly firstTest: string | undefined;
}

export function contentOf(subject: MapSubject): Content {
  const { graph } = subject;
  const { vocabulary } = graph;
  const observations = observationsOf(subject);
  const { x, y } = chooseAxes(subject);
  const columns = numberColumns(vocabulary, observations);
  const [across, up] = [x, y].map((name) => columns.find((column) => column.name === name));
  const axisOf = (column: typeof across): Axis => {
    if (!column) {
      return {
        name: null,
        title: observations ? "one row for each action" : "",
        ticks: [],
        place: () => 0.5,
      };
    }
    if (observations) return linearAxis(column, valuesOf(observations, column.name));
    const cuts = vocabulary.variables.find(({ name }) => name === column.name)?.cuts;
    return binnedAxis(column, cuts ?? []);
  };
  const axes = [axisOf(across), axisOf(up)] as const;

  const { cells, caveat } = partition(vocabulary, axes, observations);
  const all = regionsOf(subject, cells);
  const regions = all.filter(({ action }) => action >= 0);
  const shared = borders(all).filter(({ cells }) => cells.some(({ action }) => action >= 0));
  const isMajor = ([a, b]: readonly [Region, Region]) =>
    a.action !== b.action && a.action >= 0 && b.action >= 0;
  const segments = (major: boolean) =>
    shared.filter(({ cells }) => isMajor(cells) === major).map(({ ends }) => ends);

  const placed = observations ? place(observations, axes, vocabulary.actions.length) : [];
  const shown = placed.filter(
    ({ action, point }) => action >= 0 && point.every((at) => at >= 0 && at <= 1),
  );
  const points = new Map<number, Point[]>();
  for (const { action, point } of shown) {
    if (!points.has(action)) points.set(action, []);
    points.get(action)?.push(point);
  }
  const agreeing = shown.filter(({ action, point }) =>
    regions.some((region) => region.action === action && contains(region, point)),
  );
  const size = counted(regions.length, caveat ? "region" : "state");
  const hidden = placed.length - shown.length;
  const caption =
    shown.length === 0
      ? `Showing ${size}`
      : `Showing ${size} and ${counted(shown.length, "observation")}, of which ${percent(agreeing.length / shown.length)} have their region’s action`;
  const unplaced =
    hidden > 0 ? `Not drawn: ${counted(hidden, "observation")} out of range or incomplete.` : "";

  return {
    title: `The policy over ${[across, up].flatMap((it) => (it ? `“${it.title}”` : [])).join(" and ")}`,
    axes,
    actions: vocabulary.actions,
    regions,
    hasUnseenCells: regions.length < all.length,
    borders: { minor: segments(false), major: segments(true) },
    points: new Map([...points].sort(([, a], [, b]) => b.length - a.length)),
    path: placed
      .slice(0, up ? observations?.path : 0)
      .flatMap(({ point }) => (point.every(Number.isFinite) ? [point] : [])),
    caption,
    firstTest: isTree(vocabulary) ? vocabulary.variables[0]?.values[1]?.clause : undefined,
    caveat: `${caveat} ${unplaced}`.trim(),
  };
}

/** A cell without decisions has the action -1. */
function regionsOf({ graph }: MapSubject, cells: readonly Cell[]): Region[] {
  const { vocabulary } = graph;
  // In a projection each cell is a whole state, which is far quicker to find.
  const variables = isTree(vocabulary) ? [] : Object.keys(cells[0]?.state ?? {});
  const pooled = variables.length > 0 ? graph.project(variables) : graph;
  try {
    return cells.map((cell) => {
      const { substituted, actions } = pooled.what(cell.state);
      const usual = substituted ? undefined : actions[0];
      const labels = usual ? shortLabels(vocabulary, cell.state, (it) => graph.describe(it)) : [];
      return {
        ...cell,
        action: vocabulary.actions.findIndex(({ name }) => name === usual?.action),
        probability: usual?.probability ?? 0,
        label: labels.join(", ") || "everywhere",
      };
    });
  } finally {
    if (pooled !== graph) pooled.dispose();
  }
}

function place(observations: Observations, [across, up]: readonly [Axis, Axis], actions: number) {
  const [xs = [], ys] = [across, up].map(({ name }) =>
    name === null ? undefined : valuesOf(observations, name),
  );
  return xs.map((x, row) => {
    const action = observations.actions[row] ?? 0;
    // Multiples of the golden ratio spread a row's points evenly.
    const inRow = (action + 0.2 + 0.6 * ((row * 0.618034) % 1)) / actions;
    const point: Point = [across.place(x), ys ? up.place(ys[row] ?? NaN) : 1 - inRow];
    return { action, point };
  });
}
