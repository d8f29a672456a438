interface Disposable {
  dispose(): void;
}

/** Objects that hold wasm memory, to be freed together. */
export class Holdings {
  readonly #held: Disposable[] = [];

  readonly keep = <Held extends Disposable>(held: Held): Held => {
    this.#held.push(held);
    return held;
  };

  dispose(): void {
    for (const held of this.#held.splice(0).reverse()) held.dispose();
  }
}

export type Keep = Holdings["keep"];

/** Frees all that the work keeps, however it ends. */
export async function holding<Result>(work: (keep: Keep) => Promise<Result>): Promise<Result> {
  const holdings = new Holdings();
  try {
    return await work(holdings.keep);
  } finally {
    holdings.dispose();
  }
}
