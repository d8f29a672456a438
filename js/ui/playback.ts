import { choiceNamed, SPEEDS, type Speed } from "./choices.js";

/** In milliseconds. */
const FIRST_STEP_DELAY = 100;
const STRIDE_DURATION = 400;
const ENDING_DURATION = 2000;

/**
 * A position in an episode of some length, which moves on by itself while playing. Where steps come
 * too quickly to read, `step` moves in strides, and only `pictureStep` passes through every one.
 */
export class Playback {
  /** Whether the game starts again at its end. */
  loops = false;
  /** In real time, where that needs strides. */
  stepsPerSecond: number | null = null;
  readonly #onChange: () => void;
  #steps = 0;
  #step = 0;
  #speed: Speed = "steady";
  #advanced = false;
  #playing = false;
  #suspended = false;
  #strideStart = 0;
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

  /** How many steps `step` moves at a time while playing. */
  get stride(): number {
    const { rate } = choiceNamed(SPEEDS, this.#speed);
    return Math.round((rate * (this.stepsPerSecond ?? 0) * STRIDE_DURATION) / 1000) || 1;
  }

  /** Whether `pictureStep` is running ahead of `step`. */
  get striding(): boolean {
    return this.#playing && !this.#suspended && this.stride > 1;
  }

  get pictureStep(): number {
    const elapsed = this.striding ? performance.now() - this.#strideStart : 0;
    const ahead = Math.min(this.stride, Math.floor(elapsed / this.stepDuration));
    return Math.min(this.#steps, this.#step + ahead);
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
    if (this.stepsPerSecond) return STRIDE_DURATION / this.stride;
    return choiceNamed(SPEEDS, this.#speed).stepDuration;
  }

  get speed(): Speed {
    return this.#speed;
  }

  set speed(speed: Speed) {
    this.#catchUp();
    this.#speed = speed;
    this.#schedule();
  }

  /** Stops the clock without pausing, for as long as nobody can see the game. */
  set suspended(suspended: boolean) {
    if (suspended === this.#suspended) return;
    this.#catchUp();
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
    if (!this.striding) this.#schedule(Math.min(this.stepDuration, FIRST_STEP_DELAY));
  }

  /** Stops at the step that the picture shows. */
  pause(): void {
    this.#catchUp();
    this.#setPlaying(false);
  }

  restart(): void {
    this.#moveTo(0);
    this.#setPlaying(this.#playing);
  }

  /** Pauses at a step. */
  seek(step: number): void {
    this.#moveTo(step);
    this.#setPlaying(false);
  }

  dispose(): void {
    this.#playing = false;
    clearTimeout(this.#timer);
  }

  #catchUp(): void {
    this.#step = this.pictureStep;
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

  /** In milliseconds. An episode that loops in strides rests on its ending. */
  get #nextDelay(): number {
    const steps = Math.min(this.stride, this.#steps - this.#step);
    return steps * this.stepDuration || (this.stepsPerSecond ? ENDING_DURATION : this.stepDuration);
  }

  #schedule(delay = this.#nextDelay): void {
    clearTimeout(this.#timer);
    this.#strideStart = performance.now();
    if (!this.#playing || this.#suspended) return;
    this.#timer = setTimeout(() => {
      this.#moveTo(this.#step < this.#steps ? this.#step + this.stride : 0);
      this.#setPlaying(this.loops || this.#step < this.#steps);
    }, delay);
  }
}
