import "../../styles/stepper.css";
import { html, nothing } from "lit";
import type { Column } from "policygraph";
import { Playback } from "../../../js/ui/playback.js";
import { playbackControls } from "../../../js/ui/playback-controls.js";
import { rounded } from "../../../js/ui/words.js";
import { type Clip, type Footage, lastStepOf } from "./clip.js";
import { columnChart, valueText } from "./column-chart.js";

const MOST_CHARTS = 3;
const NEARBY_STEPS = 7;

export interface StepperProps {
  /** Tells it from other steppers, for screen readers. */
  readonly label: string;
  /** The columns to chart, and to mark on the picture. */
  readonly highlighted?: readonly string[];
}

/**
 * Shows a moment of an episode, and steps through it. Several clips stand side by side and move
 * together, each resting on its last step.
 */
export class EpisodeStepper {
  readonly playback: Playback;
  readonly #onChange: () => void;
  #clips: readonly Clip[] = [];

  /** `onChange` is called when it needs rendering again. */
  constructor(onChange: () => void) {
    this.#onChange = onChange;
    this.playback = new Playback(onChange);
  }

  /** Opens other clips, paused at a step. */
  show(clips: readonly Clip[], step = 0): void {
    const { playback } = this;
    const stepsPerSecond = clips[0]?.footage?.shown.stepsPerSecond ?? null;
    if (stepsPerSecond !== playback.stepsPerSecond) {
      playback.stepsPerSecond = stepsPerSecond;
      playback.speed = stepsPerSecond ? "real" : "steady";
    }
    this.#clips = clips;
    playback.load(Math.max(0, ...clips.map(lastStepOf)), step);
  }

  render({ label, highlighted = [] }: StepperProps) {
    const { playback } = this;
    return html`<div class="episode-stepper" role="group" aria-label=${label}>
      <div class="clips">${this.#clips.map((clip) => this.#clip(clip, highlighted, label))}</div>
      ${playbackControls(playback, (speed) => {
        playback.speed = speed;
        this.#onChange();
      })}
    </div>`;
  }

  /** Stops playing. */
  dispose(): void {
    this.playback.dispose();
  }

  #clip(clip: Clip, highlighted: readonly string[], label: string) {
    const { title, columns, steps, footage } = clip;
    const step = Math.min(this.playback.step, lastStepOf(clip));
    const observation = steps[step]?.observation;
    const charted = highlighted
      .flatMap((name) => columns.find((column) => column.name === name) ?? [])
      .slice(0, MOST_CHARTS);
    // A log's picture is a guess, so its values stay on show.
    const others = footage && !footage.caveat ? [] : columns.filter((it) => !charted.includes(it));
    const entry = (column: Column, chart: unknown = nothing) =>
      html`<div><dt>${column.title}</dt><dd><b>${valueText(column, observation?.[column.name])}</b>${chart}</dd></div>`;
    return html`<div class="clip">
      ${title ? html`<p class="clip-title">${title}</p>` : nothing}
      ${footage ? this.#picture(footage, step, highlighted) : this.#nearby(clip, step)}
      <p class="moment" aria-live=${this.playback.playing ? "off" : "polite"}>${momentOf(clip, step)}</p>
      ${observation && charted.length > 0 ? html`<dl class="charted">${charted.map((it) => entry(it, columnChart(it, steps, step)))}</dl>` : nothing}
      ${
        observation && others.length > 0
          ? html`<div class="values" role="group" aria-label="${label}: the observation" tabindex="0">
              <dl>${others.map((it) => entry(it))}</dl>
            </div>`
          : nothing
      }
    </div>`;
  }

  /** The actions around a step, which tell the story where no picture does. */
  #nearby(clip: Clip, now: number) {
    const first = Math.max(
      0,
      Math.min(now - (NEARBY_STEPS >> 1), clip.steps.length - NEARBY_STEPS),
    );
    const shown = clip.steps.slice(first, first + NEARBY_STEPS).map((_, at) => first + at);
    return html`<ol class="nearby" start=${(clip.firstStep ?? 0) + first} aria-label="The actions around this step">
      ${shown.map((step) => html`<li aria-current=${step === now}>${actionAt(clip, step)}</li>`)}
    </ol>`;
  }

  #picture({ shown, frames, player, caveat }: Footage, step: number, columns: readonly string[]) {
    // A kitchen highlights cells, and has no use for names.
    const highlighted = shown.stepsPerSecond ? columns : [];
    const state = (frames[step] ?? frames.at(-1))?.state;
    return html`<div class="footage">
      ${shown.picture({ state, watched: player, highlighted }, { frames, playback: this.playback })}
      ${caveat ? html`<small>${caveat}</small>` : nothing}
    </div>`;
  }
}

function actionAt({ steps, actions, footage }: Clip, step: number): string {
  const name = steps[step]?.action;
  const action =
    name === undefined
      ? actions[footage?.frames[step]?.actions?.[footage.player] ?? -1]
      : actions.find((it) => it.name === name);
  return action?.phrase ?? name ?? "the end";
}

/** "Step 12 of 230: go left" */
function momentOf(clip: Clip, step: number) {
  const { steps, firstStep = 0 } = clip;
  const reward = steps[step]?.reward;
  const earned = reward ? `, for a reward of ${Number(reward.toPrecision(3))}` : "";
  return html`Step ${rounded(firstStep + step)} of ${rounded(firstStep + lastStepOf(clip))}: <b>${actionAt(clip, step)}</b>${earned}`;
}
