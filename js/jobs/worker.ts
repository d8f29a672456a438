// The workers' program. The build turns it into one string, for a blob in a page and for
// `eval` in Node, since a worker's own file cannot be loaded from file:// or another origin.

import { startEngine } from "../engine.js";
import { toPolicyGraphError } from "../errors.js";
import { nodeModule } from "../platform.js";
import { adviseOnGames, adviseOnPlay, playEpisodes, trainAgent } from "./execute.js";
import type { Reply, Request, Task } from "./messages.js";
import { SLICE_MS } from "./monitor.js";
import { place } from "./place.js";

const parent = nodeModule("node:worker_threads")?.parentPort;
const reply = (message: Reply) => (parent ? parent.postMessage(message) : postMessage(message));
if (parent) parent.on("message", serve);
else addEventListener("message", (event: MessageEvent<Request>) => serve(event.data));

async function serve({ module, task }: Request): Promise<void> {
  try {
    await startEngine(module);
    reply({ result: await perform(task) });
  } catch (thrown) {
    const { code, message } = toPolicyGraphError(thrown);
    reply({ fault: { code, message } });
  }
}

async function perform(task: Task): Promise<unknown> {
  let nextReport = 0;
  const report = (progress: unknown) => {
    if (performance.now() < nextReport) return;
    nextReport = performance.now() + SLICE_MS;
    reply({ progress });
  };
  if ("training" in task) return trainAgent(task.training, report);
  if ("place" in task) return place(task.place, report);
  if ("adviseOnPlay" in task) return adviseOnPlay(task.adviseOnPlay, report);
  if ("adviseOnGames" in task) return adviseOnGames(task.adviseOnGames);
  return playEpisodes(task.job, report);
}
