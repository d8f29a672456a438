interface Disposable {
  dispose(): void;
}

/** Objects that hold wasm memory, to be freed together. */
export class DisposableStack {
  readonly #held: Disposable[] = [];

  readonly use = <Held extends Disposable>(held: Held): Held => {
    this.#held.push(held);
    return held;
  };

  dispose(): void {
    for (const held of this.#held.splice(0).reverse()) held.dispose();
  }
}

export type Use = DisposableStack["use"];

/** Frees all that the work keeps, however it ends. */
export async function withResources<Result>(work: (use: Use) => Promise<Result>): Promise<Result> {
  const resources = new DisposableStack();
  try {
    return await work(resources.use);
  } finally {
    resources.dispose();
  }
}
