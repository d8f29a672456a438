// Finds a state again after the predicates have changed.

import type { ColumnReport, State, Variable, Vocabulary } from "policygraph";
import { valueName } from "./column-table.js";

type Histogram = NonNullable<ColumnReport["histogram"]>;
/** From the first number up to, but without, the second. */
type Range = readonly [low: number, high: number];

export interface NearestState {
  readonly state: State;
  /** A sentence for each way in which it differs from the state wanted. */
  readonly differences: readonly string[];
}

/**
 * A bin that the vocabulary lacks becomes the one that has most of its rows. Any other value that
 * it lacks is left open, and so is a predicate that the wanted state does not mention.
 */
export function nearestState(
  wanted: State,
  { variables }: Vocabulary,
  columns: readonly ColumnReport[],
): NearestState {
  const terms: [string, string][] = [];
  const differences: string[] = [];
  for (const [name, value] of Object.entries(wanted)) {
    const variable = variables.find((known) => known.name === name);
    const asked = `The question was about ${variable?.title ?? name} “${valueName(value)}”`;
    if (!variable) {
      differences.push(`${asked}, which this graph does not see.`);
    } else if (variable.values.some((known) => known.name === value)) {
      terms.push([name, value]);
    } else {
      const histogram = columns.find((column) => column.name === name)?.histogram;
      const bin = histogram ? nearestBin(value, variable, histogram) : undefined;
      if (bin) terms.push([name, bin]);
      differences.push(
        bin
          ? `${asked}; the nearest with these cuts is “${bin}”.`
          : `${asked}, which this graph lacks, so any value counts.`,
      );
    }
  }
  return { state: Object.fromEntries(terms), differences };
}

function nearestBin(value: string, { cuts, values }: Variable, histogram: Histogram) {
  if (!cuts || value === "") return undefined;
  const binOf = (number: number) => cuts.filter((cut) => cut <= number).length;
  if (Number.isFinite(Number(value))) return values[binOf(Number(value))]?.name;
  const range = rangeOf(value);
  if (!range) return undefined;
  const [low, high] = range;
  const shared = [-Infinity, ...cuts].map((from, bin) => {
    const overlap: Range = [Math.max(low, from), Math.min(high, cuts[bin] ?? Infinity)];
    return overlap[0] < overlap[1] ? rowsIn(overlap, histogram) : -1;
  });
  return values[shared.indexOf(Math.max(...shared))]?.name;
}

/** Reads a bin's name, as the trace reader writes it. */
function rangeOf(bin: string): Range | undefined {
  const bounds = bin
    .replace(/^any number$/, "-Infinity to Infinity")
    .replace(/^below /, "-Infinity to ")
    .replace(/ or more$/, " to Infinity");
  const [low = Number.NaN, high = Number.NaN] = bounds.split(" to ").map(Number);
  return low < high ? [low, high] : undefined;
}

/** An estimate, which takes the rows of each bar to be spread evenly over it. */
function rowsIn([low, high]: Range, { min, max, counts }: Histogram): number {
  if (min === max) return Number(low <= min && min < high);
  const position = (number: number) => ((number - min) / (max - min)) * counts.length;
  const covered = (bar: number) => Math.min(position(high), bar + 1) - Math.max(position(low), bar);
  return counts.reduce((rows, count, bar) => rows + count * Math.max(0, covered(bar)), 0);
}
