// Work on the calling thread that is written once, for a synchronous call and for a cancellable one.

import type { Monitor, Progress } from "./monitor.js";

/** It yields after each slice, and last with all done. A cancellation is thrown at the `yield`. */
export type Sliced<Result> = Generator<Progress, Result>;

export function runToEnd<Result>(work: Sliced<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

export async function runInSlices<Result>(work: Sliced<Result>, monitor: Monitor): Promise<Result> {
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) return step.value;
    const progress = step.value;
    try {
      if (progress.done === progress.total) monitor.report(progress);
      else await monitor.yieldIfDue(() => progress);
    } catch (error) {
      work.throw(error);
    }
  }
}
