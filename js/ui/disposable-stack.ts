interface Resource {
  dispose(): void;
}

/**
 * Frees objects that hold wasm memory, the last first. It is the part of the standard class that we
 * need, since not every supported browser has that class, or `Symbol.dispose`.
 */
export class DisposableStack {
  readonly #resources: Resource[] = [];

  /** Bound, so that it can be passed on by itself. */
  readonly use = <Used extends Resource>(resource: Used): Used => {
    this.#resources.push(resource);
    return resource;
  };

  dispose(): void {
    for (const resource of this.#resources.splice(0).reverse()) resource.dispose();
  }
}

export type Use = DisposableStack["use"];

/** Disposes of all that `work` passes to `use`, however it ends. */
export async function withResources<Result>(work: (use: Use) => Promise<Result>): Promise<Result> {
  const resources = new DisposableStack();
  try {
    return await work(resources.use);
  } finally {
    resources.dispose();
  }
}
