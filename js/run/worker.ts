// The workers' program. The build turns it into one string, for a blob in a page and for
// `eval` in Node, since a worker's own file cannot be loaded from file:// or another origin.

import { startEngine } from "../base/engine.js";
import { toPolicyGraphError } from "../base/errors.js";
import { type BetweenSlices, SLICE_MS } from "../base/monitor.js";
import { nodeModule } from "../base/platform.js";
import type { Reply, Request } from "./messages.js";
import { perform } from "./tasks.js";

const parent = nodeModule("node:worker_threads")?.parentPort;
const reply = (message: Reply) => (parent ? parent.postMessage(message) : postMessage(message));
if (parent) parent.on("message", serve);
else addEventListener("message", (event: MessageEvent<Request>) => serve(event.data));

async function serve({ module, task }: Request): Promise<void> {
  try {
    await startEngine(module);
    reply({ result: await perform(task, reporter()) });
  } catch (thrown) {
    const { code, message } = toPolicyGraphError(thrown);
    reply({ fault: { code, message } });
  }
}

/** Passes progress on, once a slice at most. */
function reporter(): BetweenSlices {
  let nextReport = 0;
  return (progress) => {
    if (performance.now() < nextReport) return;
    nextReport = performance.now() + SLICE_MS;
    reply({ progress });
  };
}
