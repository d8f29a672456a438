import { Owned } from "../../base/engine.js";
import { SLICE_MS } from "../../base/monitor.js";
import type { Sliced } from "../../base/slices.js";
import type { TaskHandle } from "../../generated/policygraph-import.js";

/** Runs work that pauses at checkpoints. It cannot tell how far it is. */
export function* inSlices<Result>(start: () => TaskHandle): Sliced<Result> {
  const task = new Owned("task", start);
  try {
    for (;;) {
      const result: Result | undefined = task.use((handle) => handle.advance(SLICE_MS));
      yield { done: Number(result !== undefined), total: 1 };
      if (result !== undefined) return result;
    }
  } finally {
    task.dispose();
  }
}
