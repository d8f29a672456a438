// A worker's side of the pool: it takes one request at a time, and replies.

import { startEngine } from "../base/engine.js";
import { type Fault, toPolicyGraphError } from "../base/errors.js";
import { type Progress, SLICE_MS } from "../base/monitor.js";
import { nodeModule } from "../base/platform.js";

export interface Request<Task = unknown> {
  /** The engine, compiled once by the caller. */
  readonly module: WebAssembly.Module;
  readonly task: Task;
}

export type Reply =
  { readonly progress: Progress } | { readonly result: unknown } | { readonly fault: Fault };

export function serve<Task>(
  perform: (task: Task, onProgress: (progress: Progress) => void) => Promise<unknown>,
): void {
  const parent = nodeModule("node:worker_threads")?.parentPort;
  const reply = (message: Reply) => (parent ? parent.postMessage(message) : postMessage(message));
  if (parent) parent.on("message", answer);
  else addEventListener("message", (event: MessageEvent<Request<Task>>) => answer(event.data));

  async function answer({ module, task }: Request<Task>): Promise<void> {
    let nextReport = 0;
    const throttledReport = (progress: Progress) => {
      if (performance.now() < nextReport) return;
      nextReport = performance.now() + SLICE_MS;
      reply({ progress });
    };
    try {
      await startEngine(module);
      reply({ result: await perform(task, throttledReport) });
    } catch (thrown) {
      const { code, message } = toPolicyGraphError(thrown);
      reply({ fault: { code, message } });
    }
  }
}
