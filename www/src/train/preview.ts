import { html } from "lit";
import { allowsMotion, type Frame } from "../../../js/ui/frames.js";
import { Playback } from "../../../js/ui/playback.js";
import type { ShownEnv } from "../../../js/ui/shown-env.js";

export interface Clip {
  readonly shown: ShownEnv;
  readonly frames: readonly Frame[];
}

/** Plays one episode in real time. */
export class Preview {
  readonly #playback: Playback;
  #clip: Clip | null = null;

  constructor(onChange: () => void) {
    this.#playback = new Playback(onChange);
    this.#playback.speed = "real";
  }

  /** Starts from the beginning, unless this episode is on show already. */
  show(clip: Clip | null): void {
    if (clip?.frames === this.#clip?.frames) return;
    this.#clip = clip;
    const playback = this.#playback;
    playback.stepsPerSecond = clip?.shown.stepsPerSecond ?? null;
    // A kitchen's game is long enough as it is.
    playback.loops = playback.stepsPerSecond !== null;
    playback.load(clip ? clip.frames.length - 1 : 0, 0);
    if (clip && allowsMotion()) playback.play();
  }

  pause(): void {
    this.#playback.pause();
  }

  picture() {
    const [clip, playback] = [this.#clip, this.#playback];
    const state = clip?.frames[playback.step]?.state;
    return clip?.shown.picture({ state }, { frames: clip.frames, playback });
  }

  /** `what` follows "Play" or "Pause". */
  button(what: string) {
    const playback = this.#playback;
    const toggle = () => (playback.playing ? playback.pause() : playback.play());
    return html`<button type="button" class="link" @click=${toggle}>${playback.playing ? "Pause" : "Play"} ${what}</button>`;
  }

  dispose(): void {
    this.#playback.dispose();
  }
}
