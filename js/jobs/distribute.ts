// Shares a job's episodes among workers.

import { cores } from "../platform.js";
import { type Job, playEpisodes } from "./execute.js";
import type { Monitor } from "./monitor.js";
import { runInWorker } from "./pool.js";
import type { JobOutput } from "./specs.js";

const MOST_WORKERS_BY_DEFAULT = 8;
/** Below this, another worker costs more to start and merge than it saves. */
const FEWEST_EPISODES_BY_DEFAULT = 100;

/** One output for each part, in the order of the episodes. */
export async function distribute(job: Job, monitor: Monitor): Promise<JobOutput[]> {
  const total = job.spec.episodes.count;
  const breathe = (done: number) => monitor.breathe(() => ({ done, total }));
  const outputs =
    monitor.workers === 0 || job.scripts.some(Boolean)
      ? [await playEpisodes(job, breathe)]
      : await runParts(split(job, monitor.workers), monitor, total);
  monitor.report({ done: total, total });
  return outputs;
}

function split(job: Job, workers: number | undefined): Job[] {
  const { seed, first, count } = job.spec.episodes;
  const worthwhile = Math.ceil(count / FEWEST_EPISODES_BY_DEFAULT);
  const parts = Math.min(count, workers ?? Math.min(cores(), MOST_WORKERS_BY_DEFAULT, worthwhile));
  const start = (part: number) => Math.floor((count * part) / parts);
  return Array.from({ length: parts }, (_, part) => {
    const episodes = { seed, first: first + start(part), count: start(part + 1) - start(part) };
    return { ...job, spec: { ...job.spec, episodes } };
  });
}

async function runParts(parts: Job[], monitor: Monitor, total: number): Promise<JobOutput[]> {
  const siblings = new AbortController();
  const cancel = () => siblings.abort(monitor.signal?.reason);
  monitor.signal?.addEventListener("abort", cancel);
  const done = parts.map(() => 0);
  const run = async (job: Job, part: number) => {
    const output = await runInWorker<JobOutput, number>({ job }, siblings.signal, (episodes) => {
      done[part] = episodes;
      monitor.report({ done: done.reduce((sum, each) => sum + each), total });
    });
    done[part] = job.spec.episodes.count;
    return output;
  };
  try {
    return await Promise.all(parts.map(run));
  } finally {
    // If one part failed, the others stop too.
    cancel();
    monitor.signal?.removeEventListener("abort", cancel);
  }
}
