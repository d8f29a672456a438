import { html } from "lit";
import type { Playback } from "../../../js/ui/playback.js";
import { rounded } from "../../../js/ui/words.js";

/** The step and the score. The step can be typed, since a slider has too few pixels to be exact. */
export function clock(playback: Playback, score: number, editable: boolean) {
  const { step, steps } = playback;
  const onChange = ({ target }: Event) => {
    const typed = (target as HTMLInputElement).valueAsNumber;
    playback.seek(Number.isFinite(typed) ? Math.round(typed) : step);
    (target as HTMLInputElement).valueAsNumber = playback.step;
  };
  const field = html`<input
    type="number"
    aria-label="Go to step"
    min="0"
    max=${steps}
    .value=${String(step)}
    @focus=${() => playback.pause()}
    @change=${onChange}
  />`;
  return html`<p class="clock">
    step ${editable ? field : html`<b>${rounded(step)}</b>`} of ${rounded(steps)} · score <b>${rounded(score)}</b>
  </p>`;
}
