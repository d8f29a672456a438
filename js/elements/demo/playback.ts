import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import type { Frame } from "../../envs/overcooked/game.js";
import { iconButton } from "../parts/icon-button.js";
import type { Session } from "../session.js";

/** In milliseconds: slow enough to read along with. */
export const STEP_DURATION = 400;

/** A position in a game, which goes round and round while it plays and can be seen. */
export class Playback {
  step: number;
  playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  /** Whether the last move was one step forward, and so worth animating. */
  advanced = false;
  readonly #session: Session;
  readonly #lastStep: number;
  readonly #onMove: () => void;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(session: Session, frames: readonly Frame[], onMove: () => void) {
    this.#session = session;
    this.#lastStep = frames.length - 1;
    this.#onMove = onMove;
    this.step = stepBeforeFirstMove(frames);
  }

  /** Call it at every drawing. A game that is no longer drawn then stops by itself. */
  keepTime(): void {
    if (!this.playing || !this.#session.visible) this.dispose();
    else {
      this.#timer ??= setTimeout(() => {
        this.#timer = undefined;
        this.#moveTo(this.step < this.#lastStep ? this.step + 1 : 0);
      }, STEP_DURATION);
    }
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** Whatever moves by itself can be paused, so that button is never left out. */
  controls(complete: boolean) {
    const toggle = () => {
      this.playing = !this.playing;
      this.#onMove();
    };
    const onSeek = ({ target }: Event) => this.#seek((target as HTMLInputElement).valueAsNumber);
    const optional = (control: unknown) => (complete ? control : nothing);
    return html`<div class="playback" role="group" aria-label="Playback">
      ${optional(iconButton("back", "Step back", () => this.#seek(this.step - 1)))}
      ${this.playing ? iconButton("pause", "Pause", toggle) : iconButton("play", "Play", toggle)}
      ${optional(iconButton("forward", "Step forward", () => this.#seek(this.step + 1)))}
      ${optional(
        html`<input type="range" aria-label="Step" max=${this.#lastStep} .value=${live(String(this.step))} @input=${onSeek} />`,
      )}
    </div>`;
  }

  #seek(step: number): void {
    this.playing = false;
    this.#moveTo(Math.min(this.#lastStep, Math.max(0, step)));
  }

  #moveTo(step: number): void {
    this.advanced = step === this.step + 1;
    this.step = step;
    this.#onMove();
  }
}

/** People take a moment to begin, and a demo that opens on that moment looks broken. */
function stepBeforeFirstMove(frames: readonly Frame[]): number {
  const cooks = (frame: Frame | undefined) => JSON.stringify(frame?.state.players);
  return Math.max(0, frames.findIndex((frame) => cooks(frame) !== cooks(frames[0])) - 1);
}
