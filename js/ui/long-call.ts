import { DisposableStack, type Use } from "./disposable-stack.js";
import { PLAIN_ERRORS, reword } from "./plain-errors.js";

/** In milliseconds. Workers report far more often than a page needs drawing. */
const REPORT_INTERVAL = 150;

export type CallStatus<Result> =
  | { readonly phase: "running"; readonly share: number }
  | { readonly phase: "done"; readonly result: Result }
  | { readonly phase: "cancelled" }
  | { readonly phase: "failed"; readonly message: string };

export interface CallControls {
  readonly signal: AbortSignal;
  readonly onProgress: (progress: { done: number; total: number }) => void;
}

/** What went wrong, in words for a visitor. */
export function messageOf(error: unknown): string {
  return reword(error instanceof Error ? error.message : String(error), PLAIN_ERRORS);
}

/** The controls for one of several equal parts of a job. */
export function partOf(
  { signal, onProgress }: CallControls,
  part: number,
  parts: number,
): CallControls {
  return {
    signal,
    onProgress: ({ done, total }) => onProgress({ done: part + done / total, total: parts }),
  };
}

/** One long call of the library, with a status that a template can show. */
export class LongCall<Result> {
  status: CallStatus<Result> = { phase: "running", share: 0 };
  /** Resolves when the call has let go of its arguments, however it ended. */
  readonly settled: Promise<void>;
  readonly #abort = new AbortController();
  readonly #resources = new DisposableStack();

  /** What `run` passes to `keep` lasts until the job is disposed of. */
  constructor(run: (controls: CallControls, use: Use) => Promise<Result>, onChange: () => void) {
    const { signal } = this.#abort;
    const report = (status: CallStatus<Result>) => {
      this.status = status;
      onChange();
    };
    let nextReport = 0;
    const controls: CallControls = {
      signal,
      onProgress: ({ done, total }) => {
        if (performance.now() < nextReport) return;
        nextReport = performance.now() + REPORT_INTERVAL;
        report({ phase: "running", share: done / total });
      },
    };
    this.settled = run(controls, this.#resources.use).then(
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

  async dispose(): Promise<void> {
    this.cancel();
    await this.settled;
    this.#resources.dispose();
  }
}
