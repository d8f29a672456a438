/** In milliseconds. */
const OPENING_PAUSE = 100;

/** A position in a game of some length, which moves on by itself while playing. */
export class Playback {
  readonly #onChange: () => void;
  #steps = 0;
  #step = 0;
  #stepDuration = 0;
  #advanced = false;
  #timer: ReturnType<typeof setTimeout> | null = null;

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
    return this.#timer !== null;
  }

  /** Whether the last move was one step forward, and so worth animating. */
  get advanced(): boolean {
    return this.#advanced;
  }

  /** In milliseconds. */
  get stepDuration(): number {
    return this.#stepDuration;
  }

  set stepDuration(duration: number) {
    this.#stepDuration = duration;
    if (this.playing) this.#schedule();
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
    this.#schedule();
    this.#onChange();
  }

  /** Plays, taking the first step early, since a page that opens on a still kitchen looks broken. */
  start(): void {
    this.play();
    this.#schedule(Math.min(this.#stepDuration, OPENING_PAUSE));
  }

  pause(): void {
    this.#unschedule();
    this.#onChange();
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
    this.#unschedule();
  }

  #moveTo(wanted: number): void {
    const step = Math.min(this.#steps, Math.max(0, wanted));
    this.#advanced = step === this.#step + 1;
    this.#step = step;
  }

  #schedule(delay = this.#stepDuration): void {
    this.#unschedule();
    this.#timer = setTimeout(() => {
      this.#moveTo(this.#step + 1);
      if (this.#step < this.#steps) this.play();
      else this.pause();
    }, delay);
  }

  #unschedule(): void {
    if (this.#timer !== null) clearTimeout(this.#timer);
    this.#timer = null;
  }
}
