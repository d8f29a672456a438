/** An episode's decisions or, past a limit, evenly spaced ones. */
export class Thinned<Item> {
  readonly #limit: number;
  #kept: Item[] = [];
  #stride = 1;
  #offered = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** `make` is called only if the item is kept. */
  offer(make: () => Item): void {
    if (this.#offered++ % this.#stride > 0) return;
    if (this.#kept.push(make()) <= this.#limit) return;
    // By thirds, so as not to fall in step with two players, or an agent that alternates.
    this.#kept = this.#kept.filter((_, index) => index % 3 === 0);
    this.#stride *= 3;
  }

  /** Those kept. It then begins anew. */
  take(): Item[] {
    const kept = this.#kept;
    [this.#kept, this.#stride, this.#offered] = [[], 1, 0];
    return kept;
  }
}
