// Which two columns a Map shows, and over what range.

import { invalid, oneOf } from "../../base/check.js";
import { PolicyGraphError } from "../../base/errors.js";
import type { Observations } from "../../base/vocabulary.js";
import { type NumberColumn, numberColumns } from "../../canvas/states.js";
import type { PolicyGraph } from "../../core/graph.js";
import type { SampledObservations } from "../../core/traces/types.js";

/** The columns of a Map, by name. */
export interface MapAxes {
  /** Across. */
  readonly x: string;
  /** Upwards. Null if there is only one column of numbers. */
  readonly y: string | null;
}

/** What decides a Map's axes. */
export interface MapSubject {
  readonly graph: PolicyGraph;
  /** By default the graph's own. With none, the Map shows only the cells between the graph's cuts. */
  readonly observations?: Observations | SampledObservations | null | undefined;
  /** The names of columns of numbers. By default, those that tell most about the action. */
  readonly x?: string | null | undefined;
  readonly y?: string | null | undefined;
}

export interface Axis {
  /** Null for the upright axis of a Map with one column. */
  readonly name: string | null;
  readonly title: string;
  readonly ticks: readonly { readonly at: number; readonly label: string }[];
  /** The values at its two ends, if it is linear. */
  readonly range?: readonly [number, number];
  /** From a value to its place, which is from 0 to 1 within the picture. */
  place(value: number): number;
}

/** Pairs are tried among this many of the columns that tell most alone. */
const CANDIDATES = 12;
const BINS = 8;
const MARGIN = 0.04;
const TICKS = 6;

/** Their actions are positions among the graph's, or -1 for one that it lacks. */
export function observationsOf({ graph, observations }: MapSubject): Observations | null {
  const found = observations ?? graph.observations;
  if (!found?.rows.length) return null;
  const known = graph.vocabulary.actions.map(({ name }) => name);
  const names = "actionNames" in found ? (found.actionNames as readonly string[]) : known;
  const actions = found.rows.map((_, row) => {
    const name = names[found.actions[row] ?? -1];
    if (name !== undefined) return known.indexOf(name);
    const expected = `a position among ${names.length} actions`;
    throw invalid(`observations.actions[${row}]`, found.actions[row], expected);
  });
  return { ...found, actions };
}

/** The axes that a `MapView` would use. It throws if there are no numbers, or no such column. */
export function chooseAxes(subject: MapSubject): MapAxes {
  const observations = observationsOf(subject);
  const names = numberColumns(subject.graph.vocabulary, observations).map(({ name }) => name);
  if (names.length === 0) {
    const message = "the graph has no numbers to map; expected one with cuts or observations";
    throw new PolicyGraphError("invalid-argument", message);
  }
  const checked = (axis: "x" | "y") => subject[axis] && oneOf(axis, subject[axis], names);
  const [x, y] = [checked("x"), checked("y")];
  if (x && x === y) {
    throw new PolicyGraphError("invalid-argument", `y is "${y}" too; expected another column`);
  }
  const given = [x, y].flatMap((name) => name || []);
  const ranked =
    given.length === 2
      ? []
      : observations
        ? mostInformative(observations, names, given)
        : subject.graph.informativeVariables().filter((name) => names.includes(name));
  const rest = [...new Set([...ranked, ...names])]
    .filter((name) => !given.includes(name))
    .slice(0, 2 - given.length)
    // Logs tend to list a position before its velocity, which is also how they are plotted.
    .sort((a, b) => names.indexOf(a) - names.indexOf(b));
  const across = x || rest.shift();
  return across ? { x: across, y: y || (rest[0] ?? null) } : { x: y as string, y: null };
}

/** A column's value in each row, with NaN for none. */
export function valuesOf({ columns, rows }: Observations, name: string): number[] {
  const column = columns.findIndex((it) => it.name === name);
  return rows.map((row) => (Number.isFinite(row[column]) ? (row[column] as number) : NaN));
}

export function sorted(values: readonly number[]): number[] {
  return values.filter(Number.isFinite).sort((a, b) => a - b);
}

export function quantile(ascending: readonly number[], share: number): number {
  return ascending[Math.round(share * (ascending.length - 1))] ?? 0;
}

/** The pair of columns, with any that is `given`, whose bins leave the action's entropy least. */
function mostInformative(observations: Observations, names: string[], given: string[]): string[] {
  const bins = new Map(
    names.map((name) => {
      const values = valuesOf(observations, name);
      const ascending = sorted(values);
      const cuts = Array.from({ length: BINS - 1 }, (_, at) =>
        quantile(ascending, (at + 1) / BINS),
      );
      return [name, values.map((value) => cuts.filter((cut) => value >= cut).length)];
    }),
  );
  const best = (sets: string[][]) =>
    sets
      .map((set) => {
        const [first = [], second = []] = set.map((name) => bins.get(name));
        const cells = first.map((bin, row) => bin * BINS + (second[row] ?? 0));
        return { set, entropy: conditionalEntropy(observations.actions, cells) };
      })
      .sort((a, b) => a.entropy - b.entropy)
      .map(({ set }) => set);
  const candidates = best(names.map((name) => [name]))
    .flat()
    .slice(0, CANDIDATES);
  const pairs = candidates.flatMap((name, at) =>
    (given.length > 0 ? given : candidates.slice(0, at)).map((other) => [other, name]),
  );
  return best(pairs.filter(([a, b]) => a !== b))[0] ?? [];
}

/** In nats, summed over the rows. */
function conditionalEntropy(actions: readonly number[], cells: readonly number[]): number {
  const sum = (keys: readonly number[]) => {
    const counts = new Map<number, number>();
    for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
    return [...counts.values()].reduce((total, count) => total + count * Math.log(count), 0);
  };
  return sum(cells) - sum(cells.map((cell, row) => (actions[row] ?? 0) * BINS * BINS + cell));
}

/** Without the noise of binary fractions, and with a true minus sign. */
export function inFigures(value: number): string {
  return String(Number(value.toPrecision(15))).replace("-", "−");
}

function titleOf({ title, unit }: NumberColumn): string {
  return unit ? `${title} (${/^\d/.test(unit) ? "units of " : ""}${unit})` : title;
}

/** Covers the values, but for outliers that would squeeze the rest into a corner. */
export function linearAxis(column: NumberColumn, values: readonly number[]): Axis {
  const ascending = sorted(values);
  const at = (share: number) => quantile(ascending, share);
  const reach = at(0.99) - at(0.01) || Infinity;
  const [least, most] = [Math.max(at(0), at(0.01) - reach), Math.min(at(1), at(0.99) + reach)];
  const margin = MARGIN * (most - least) || Math.abs(least) / 2 || 1;
  const [low, span] = [least - margin, most - least + 2 * margin];
  const place = (value: number) => (value - low) / span;

  const power = 10 ** Math.floor(Math.log10(span / TICKS));
  const step = power * ([1, 2, 5].find((times) => span / (times * power) <= TICKS + 3) ?? 10);
  const ticks = Array.from({ length: TICKS + 4 }, (_, at) => (Math.ceil(low / step) + at) * step)
    .map((value) => ({ at: place(value), label: inFigures(value) }))
    .filter(({ at }) => at <= 1);
  return { name: column.name, title: titleOf(column), ticks, range: [low, low + span], place };
}

/** Gives every bin the same width, since nothing tells how far the outer ones reach. */
export function binnedAxis(column: NumberColumn, cuts: readonly number[]): Axis {
  const place = (value: number) => {
    const bin = cuts.filter((cut) => value >= cut).length;
    return (cuts.includes(value) ? bin : bin + 0.5) / (cuts.length + 1);
  };
  const ticks = cuts.map((cut) => ({ at: place(cut), label: inFigures(cut) }));
  return { name: column.name, title: `${titleOf(column)}, in bins`, ticks, place };
}
