// The slider for the number of states, beside a curve of what each size achieves.

import "../../styles/size-slider.css";
import { html, nothing, svg } from "lit";
import { percent } from "../../../js/ui/words.js";

export const SIZES = [2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256];
const [FEWEST, MOST] = [2, 256];

/** The curve's box, and the margins that hold its labels. */
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [170, 50, 32, 10, 5, 13];

export interface SizePoint {
  readonly states: number;
  readonly share: number;
}

export interface SizeCurve {
  /** What the shares are of: "score kept". */
  readonly title: string;
  /** The smallest first. */
  readonly points: readonly SizePoint[];
  /** The size of the graph on show, which is marked. */
  readonly shown: number | null;
  /** The share at the foot of the picture. Lower ones are drawn there. */
  readonly floor: number;
  readonly isStale: boolean;
}

/** `onMove` is called during a drag too, and then `isFinal` is false. */
export function sizeSlider(states: number, onMove: (states: number, isFinal: boolean) => void) {
  // A link may ask for a size between two stops.
  const stop = SIZES.findIndex((size) => size >= states);
  const move = (isFinal: boolean) => (event: Event) =>
    onMove(SIZES[(event.target as HTMLInputElement).valueAsNumber] ?? states, isFinal);
  return html`<label class="field size-slider">
    <span>At most <b>${states}</b> states</span>
    <input type="range" aria-label="Number of states" aria-valuetext="At most ${states}" max=${SIZES.length - 1}
      .value=${String(stop)} @input=${move(false)} @change=${move(true)} />
  </label>`;
}

export function sizeCurve({ title, points, shown, floor, isStale }: SizeCurve) {
  const x = (states: number) =>
    LEFT + ((WIDTH - LEFT - RIGHT) * Math.log(states / FEWEST)) / Math.log(MOST / FEWEST);
  const y = (share: number) =>
    TOP + (HEIGHT - TOP - BOTTOM) * Math.min(1, Math.max(0, (1 - share) / (1 - floor)));
  const line = points.map(({ states, share }) => `${x(states)},${y(share)}`).join(" ");
  const mark = points.find(({ states }) => states === shown);
  const spoken = points
    .filter((point) => point === mark || SIZES.includes(point.states))
    .map(({ states, share }) => `${percent(Math.max(0, share))} with ${states}`);
  const label = `The ${title}, by the number of states: ${spoken.join(", ") || "not measured yet"}`;
  return html`<svg class="size-curve ${isStale ? "stale" : ""}" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${label}>
    ${[1, floor].map(
      (share) => svg`<path d="M${LEFT} ${y(share)}H${WIDTH - RIGHT}" />
        <text x=${LEFT - 4} y=${y(share) + 3} text-anchor="end">${percent(share)}</text>`,
    )}
    <text x=${LEFT} y=${HEIGHT - 1}>${FEWEST}</text>
    <text x=${(LEFT + WIDTH - RIGHT) / 2 - 2} y=${HEIGHT - 1} text-anchor="middle">${title}</text>
    <text x=${WIDTH} y=${HEIGHT - 1} text-anchor="end">${MOST}</text>
    <polyline points=${line} />
    ${mark ? svg`<circle cx=${x(mark.states)} cy=${y(mark.share)} r="3.5" />` : nothing}
  </svg>`;
}
