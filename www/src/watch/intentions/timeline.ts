// The intentions along the game on show: a lane for each desire.

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { styleMap } from "lit/directives/style-map.js";
import type { DesireInfo, Stretch, Timeline } from "policygraph";
import type { Playback } from "../../../../js/ui/playback.js";
import { percent, rounded } from "../../../../js/ui/words.js";

/** As many steps as can be told apart. A longer game is shown a page at a time. */
const STEPS_PER_PAGE = { wide: 400, narrow: 80 };

const MARKED = [
  { kind: "unfulfilled", meaning: "dropped, and not done in time" },
  { kind: "stalled", meaning: "held for over 20 steps" },
  { kind: "unintentional", meaning: "no intention for 5 steps or more" },
] as const;

type Track = Timeline["tracks"][number];

/** The steps on show, `first` to `first + length - 1`. */
interface Page {
  readonly first: number;
  readonly length: number;
}

function pageAt({ step, steps }: Playback): Page {
  const most = STEPS_PER_PAGE[matchMedia("(width < 900px)").matches ? "narrow" : "wide"];
  const pages = Math.max(1, Math.round(steps / most));
  const length = Math.ceil((steps + 1) / pages);
  return { first: step - (step % length), length };
}

function over({ first, length }: Page, from: number, to: number) {
  const share = (steps: number) => `${(100 * steps) / length}%`;
  return styleMap({ left: share(from - first), width: share(to + 1 - from) });
}

function isOn({ first, length }: Page, from: number, to: number): boolean {
  return to >= first && from < first + length;
}

function marks(stretches: readonly Stretch[], desire: string | null, page: Page) {
  return stretches
    .filter((it) => it.desire === desire && MARKED.some(({ kind }) => kind === it.kind))
    .filter(({ first, last }) => isOn(page, first, last))
    .map(
      ({ kind, first, last }) =>
        html`<span class="stretch ${kind}" title="${kind}, steps ${first} to ${last}" style=${over(page, first, last)}></span>`,
    );
}

function lane({ desire, values, fulfilled }: Track, stretches: readonly Stretch[], page: Page) {
  const shown = values.slice(page.first, page.first + page.length);
  const outline = shown.map((value) => `V${(1 - value).toFixed(2)}h1`).join("");
  return html`<div class="lane">
    <svg viewBox="0 0 ${page.length} 1" preserveAspectRatio="none"><path d="M0 1${outline}V1z" /></svg>
    ${marks(stretches, desire, page)}
    ${fulfilled
      .filter((step) => isOn(page, step, step))
      .map((step) => html`<span class="done" style=${over(page, step, step)}></span>`)}
  </div>`;
}

function legend(stretches: readonly Stretch[], playback: Playback) {
  return html`<ul class="legend">
    <li><span class="sample chance"></span> chance within 10 steps</li>
    <li><span class="sample done"></span> done</li>
    ${MARKED.map(({ kind, meaning }) => {
      const starts = stretches.filter((it) => it.kind === kind).map(({ first }) => first);
      const later = starts.filter((step) => step > playback.step);
      const onClick = () => playback.seek(Math.min(...(later.length > 0 ? later : starts)));
      return html`<li>
        <span class="sample stretch ${kind}"></span>
        <span>
          ${
            starts.length > 0
              ? html`<button type="button" class="link" title="Go to the next one" @click=${onClick}>${starts.length} ${kind}</button>`
              : `0 ${kind}`
          }: ${meaning}
        </span>
      </li>`;
    })}
  </ul>`;
}

export function timelineView(
  timeline: Timeline,
  desires: readonly DesireInfo[],
  playback: Playback,
) {
  const { tracks, stretches, text } = timeline;
  const { step, steps } = playback;
  const page = pageAt(playback);
  const onClick = ({ clientX, currentTarget }: MouseEvent) => {
    const { left, width } = (currentTarget as HTMLElement).getBoundingClientRect();
    playback.seek(page.first + Math.floor((page.length * (clientX - left)) / width));
  };
  const label = ({ values }: Track, index: number) => {
    const value = values[step] ?? 0;
    return html`<li class=${value >= 0.5 ? "held" : nothing}>${desires[index]?.phrase} <b>${percent(value)}</b></li>`;
  };
  return html`<section class="timeline">
    <h3>Along this game</h3>
    <p>${text}</p>
    <div class="chart">
      <ul aria-label="The chance of each at step ${step}">${tracks.map(label)}</ul>
      <div class="lanes" aria-hidden="true" @click=${onClick}>
        ${guard([timeline, page.first, page.length], () => [
          marks(stretches, null, page),
          tracks.map((track) => lane(track, stretches, page)),
        ])}
        <span class="cursor" style=${over(page, step, step)}></span>
      </div>
      <p class="ends" aria-hidden="true">
        <span>step ${rounded(page.first)}</span>
        <span>${rounded(Math.min(steps, page.first + page.length - 1))}</span>
      </p>
    </div>
    ${legend(stretches, playback)}
  </section>`;
}
