import { choiceNamed, SPEEDS, type Speed } from "./choices.js";

/** In milliseconds. */
const FIRST_STEP_DELAY = 100;

/** A position in a game of some length, which moves on by itself while playing. */
export class Playback {
  /** Whether the game starts again at its end. */
  loops = false;
  readonly #onChange: () => void;
  #steps = 0;
  #step = 0;
  #speed: Speed = "steady";
  #advanced = false;
  #playing = false;
  #suspended = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get steps(): number {
    return this.#steps;
  }

  get step(): number {
    return this.#step;
  }

  get playing(): boolean {
    return this.#playing;
  }

  /** Whether the last move was one step forward, and so worth animating. */
  get advanced(): boolean {
    return this.#advanced;
  }

  /** In milliseconds. */
  get stepDuration(): number {
    return choiceNamed(SPEEDS, this.#speed).stepDuration;
  }

  get speed(): Speed {
    return this.#speed;
  }

  set speed(speed: Speed) {
    this.#speed = speed;
    this.#schedule();
  }

  /** Stops the clock without pausing, for as long as nobody can see the game. */
  set suspended(suspended: boolean) {
    if (suspended === this.#suspended) return;
    this.#suspended = suspended;
    this.#schedule();
  }

  /** Starts on another game, paused. */
  load(steps: number, step: number): void {
    this.#steps = steps;
    this.seek(step);
    this.#advanced = false;
  }

  /** At the end of the game, plays it again. */
  play(): void {
    if (this.#step >= this.#steps) this.#moveTo(0);
    this.#setPlaying(true);
  }

  /** Plays, taking the first step early, since a page that opens on a still kitchen looks broken. */
  start(): void {
    this.play();
    this.#schedule(Math.min(this.stepDuration, FIRST_STEP_DELAY));
  }

  pause(): void {
    this.#setPlaying(false);
  }

  restart(): void {
    this.#moveTo(0);
    this.#onChange();
  }

  /** Pauses at a step. */
  seek(step: number): void {
    this.#moveTo(step);
    this.pause();
  }

  dispose(): void {
    this.#playing = false;
    clearTimeout(this.#timer);
  }

  #moveTo(wanted: number): void {
    const step = Math.min(this.#steps, Math.max(0, wanted));
    this.#advanced = step === this.#step + 1;
    this.#step = step;
  }

  #setPlaying(playing: boolean): void {
    this.#playing = playing;
    this.#schedule();
    this.#onChange();
  }

  #schedule(delay = this.stepDuration): void {
    clearTimeout(this.#timer);
    if (!this.#playing || this.#suspended) return;
    this.#timer = setTimeout(() => {
      this.#moveTo(this.#step < this.#steps ? this.#step + 1 : 0);
      this.#setPlaying(this.loops || this.#step < this.#steps);
    }, delay);
  }
}
