export type JobStatus<Result> =
  | { readonly phase: "running"; readonly share: number }
  | { readonly phase: "done"; readonly result: Result }
  | { readonly phase: "cancelled" }
  | { readonly phase: "failed"; readonly message: string };

export interface JobControls {
  readonly signal: AbortSignal;
  readonly onProgress: (progress: { done: number; total: number }) => void;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** One long call of the library, with a status that a template can show. */
export class Job<Result> {
  status: JobStatus<Result> = { phase: "running", share: 0 };
  /** Resolves when the call has let go of its arguments, however it ended. */
  readonly settled: Promise<void>;
  readonly #abort = new AbortController();

  constructor(run: (controls: JobControls) => Promise<Result>, onChange: () => void) {
    const { signal } = this.#abort;
    const report = (status: JobStatus<Result>) => {
      this.status = status;
      onChange();
    };
    this.settled = run({
      signal,
      onProgress: ({ done, total }) => report({ phase: "running", share: done / total }),
    }).then(
      (result) => report({ phase: "done", result }),
      (error) =>
        report(
          signal.aborted ? { phase: "cancelled" } : { phase: "failed", message: messageOf(error) },
        ),
    );
  }

  get result(): Result | null {
    return this.status.phase === "done" ? this.status.result : null;
  }

  cancel(): void {
    this.#abort.abort();
  }
}
