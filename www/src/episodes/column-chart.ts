// One column's values through an episode, as a line that is small enough to stand beside its name.

import { html } from "lit";
import type { Column, EpisodeStep, Row } from "policygraph";

/** More than a small chart has pixels across. */
const MOST_POINTS = 600;

const lines = new WeakMap<readonly EpisodeStep[], Map<string, Line>>();

interface Line {
  /** In a box of 100 by 100. */
  readonly path: string;
  /** The height of zero, if the values lie on both sides of it. */
  readonly zero: number | null;
  readonly range: string;
}

export function valueText({ values, kind }: Column, value: Row[string] | undefined): string {
  if (value === null || value === undefined) return "missing";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") {
    const label = values?.find(({ name }) => name === value)?.label;
    // A label that only joins the two names would repeat the heading beside it.
    return label && !label.endsWith(value) ? label : value;
  }
  const isExact = kind !== "number" || Number.isInteger(value);
  return String(isExact ? value : Number(value.toPrecision(Math.abs(value) < 1000 ? 3 : 7)));
}

export function columnChart(column: Column, steps: readonly EpisodeStep[], step: number) {
  const known = lines.get(steps) ?? new Map<string, Line>();
  const line = known.get(column.name) ?? lineOf(column, steps);
  lines.set(steps, known.set(column.name, line));
  const now = (100 * step) / Math.max(1, steps.length - 1);
  return html`<svg class="column-chart" viewBox="0 0 100 100" preserveAspectRatio="none" role="img"
    aria-label="${column.title} through the episode: ${line.range}">
    <title>${line.range}</title>
    <path class="zero" d=${line.zero === null ? "" : `M0 ${line.zero}H100`} />
    <path d=${line.path} />
    <path class="now" d="M${now} 0V100" />
  </svg>`;
}

/** A category's height is its place among the values, in their natural order. */
function lineOf(column: Column, steps: readonly EpisodeStep[]): Line {
  const values = steps.map(({ observation }) => observation[column.name] ?? null);
  const isNumber = column.kind === "number";
  const kinds = isNumber ? [] : [...new Set(values)].filter((value) => value !== null);
  kinds.sort((a, b) => String(a).localeCompare(String(b), "en", { numeric: true }));
  const heights = values.map((value) =>
    typeof value === "string" ? kinds.indexOf(value) : Number(value ?? Number.NaN),
  );
  const finite = heights.filter(Number.isFinite);
  const least = finite.reduce((a, b) => Math.min(a, b), Infinity);
  const most = finite.reduce((a, b) => Math.max(a, b), -Infinity);
  const level = (height: number) => (most > least ? (100 * (most - height)) / (most - least) : 50);
  const stride = Math.ceil(steps.length / MOST_POINTS);
  let [path, isJoined] = ["", false];
  for (let step = 0; step < steps.length; step += stride) {
    const height = heights[step] ?? Number.NaN;
    const [x, y] = [(100 * step) / Math.max(1, steps.length - 1), level(height)];
    if (!Number.isFinite(height)) isJoined = false;
    else if (isJoined) path += isNumber ? `L${x} ${y}` : `H${x}V${y}`;
    else [path, isJoined] = [`${path}M${x} ${y}h0`, true];
  }
  const text = (value: Row[string]) => valueText(column, value);
  const range = isNumber ? `from ${text(least)} to ${text(most)}` : kinds.map(text).join(", ");
  return {
    path,
    zero: least < 0 && most > 0 ? level(0) : null,
    range: finite.length > 0 ? range : "missing",
  };
}
