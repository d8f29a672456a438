import type { ColumnReport } from "policygraph";

type Histogram = NonNullable<ColumnReport["histogram"]>;

/** Converts between a column's numbers and positions along its histogram, from 0 to 1. */
export class CutScale {
  /** A power of ten, so that cuts stay short numbers. */
  readonly step: number;
  readonly #histogram: Histogram;
  readonly #width: number;

  constructor(histogram: Histogram) {
    this.#histogram = histogram;
    this.#width = histogram.max - histogram.min || 1;
    this.step = 10 ** Math.floor(Math.log10(this.#width / 100));
  }

  positionOf(value: number): number {
    return Math.min(Math.max((value - this.#histogram.min) / this.#width, 0), 1);
  }

  valueAt(position: number): number {
    return this.round(this.#histogram.min + Math.min(Math.max(position, 0), 1) * this.#width);
  }

  round(value: number): number {
    return Number((Math.round(value / this.step) * this.step).toPrecision(15)) + 0;
  }

  /** A cut stops just short of its neighbours, and of the ends. */
  moved(cuts: readonly number[], index: number, wanted: number): number[] {
    const { min, max } = this.#histogram;
    const low = this.round((cuts[index - 1] ?? min) + this.step);
    const high = this.round((cuts[index + 1] ?? max) - this.step);
    return low > high ? [...cuts] : cuts.with(index, Math.min(Math.max(wanted, low), high));
  }

  /** Halves the bin with the most rows, as nearly as the bars allow. */
  nextCut(cuts: readonly number[]): number {
    const { counts } = this.#histogram;
    const edges = [
      0,
      ...cuts.map((cut) => Math.round(this.positionOf(cut) * counts.length)),
      counts.length,
    ];
    const rows = (from: number, to: number) =>
      counts.slice(from, to).reduce((sum, count) => sum + count, 0);
    let best = { evenness: -1, edge: counts.length / 2 };
    for (let edge = 1; edge < counts.length; edge++) {
      const bin = edges.findLastIndex((start) => start <= edge);
      const evenness = rows(edges[bin] ?? 0, edge) * rows(edge, edges[bin + 1] ?? edge);
      if (evenness > best.evenness) best = { evenness, edge };
    }
    return this.valueAt(best.edge / counts.length);
  }
}

/** A number as it is shown beside a histogram. */
export function formatNumber(value: number, digits = 6): string {
  return String(Number(value.toPrecision(digits))).replace("-", "−");
}

/** The cuts' numbers, each with its extent. Those that would collide share a label. */
export function cutLabels(
  cuts: readonly number[],
  positions: readonly number[],
  digitWidth: number,
) {
  const labels: { text: string; first: number; from: number; to: number }[] = [];
  for (const [index, cut] of cuts.entries()) {
    const last = positions[index] ?? 0;
    const label = (text: string, first: number) => {
      const width = Math.min((text.length + 1) * digitWidth, 1);
      const from = Math.min(Math.max((first + last - width) / 2, 0), 1 - width);
      return { text, first, from, to: from + width };
    };
    let next = label(formatNumber(cut), last);
    for (let prior = labels.at(-1); prior && prior.to > next.from; prior = labels.at(-1)) {
      next = label(`${prior.text}, ${next.text}`, prior.first);
      labels.pop();
    }
    labels.push(next);
  }
  return labels;
}
