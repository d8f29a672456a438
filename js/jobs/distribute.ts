// Shares a job's episodes among workers.

import { cores } from "../platform.js";
import { execute, type Responder } from "./execute.js";
import type { Monitor } from "./monitor.js";
import { runInWorker } from "./pool.js";
import type { JobOutput, JobSpec } from "./specs.js";

const MOST_WORKERS_BY_DEFAULT = 8;
/** Below this, another worker costs more to start and merge than it saves. */
const FEWEST_EPISODES_BY_DEFAULT = 100;

export interface Job {
  readonly spec: JobSpec;
  /** For the user's own agents, which tie the job to the calling thread. */
  readonly responders: readonly Responder[];
}

/** One output for each part, in the order of the episodes. */
export async function distribute(job: Job, monitor: Monitor): Promise<JobOutput[]> {
  const total = job.spec.episodes.count;
  const breathe = (done: number) => monitor.breathe(() => ({ done, total }));
  const outputs =
    monitor.workers === 0 || job.responders.length > 0
      ? [await execute(job.spec, job.responders, breathe)]
      : await runParts(split(job.spec, monitor.workers), monitor, total);
  monitor.report({ done: total, total });
  return outputs;
}

function split(spec: JobSpec, workers: number | undefined): JobSpec[] {
  const { seed, first, count } = spec.episodes;
  const worthwhile = Math.ceil(count / FEWEST_EPISODES_BY_DEFAULT);
  const parts = Math.min(count, workers ?? Math.min(cores(), MOST_WORKERS_BY_DEFAULT, worthwhile));
  const start = (part: number) => Math.floor((count * part) / parts);
  return Array.from({ length: parts }, (_, part) => ({
    ...spec,
    episodes: { seed, first: first + start(part), count: start(part + 1) - start(part) },
  }));
}

async function runParts(parts: JobSpec[], monitor: Monitor, total: number): Promise<JobOutput[]> {
  const siblings = new AbortController();
  const cancel = () => siblings.abort(monitor.signal?.reason);
  monitor.signal?.addEventListener("abort", cancel);
  const done = parts.map(() => 0);
  const run = async (job: JobSpec, part: number) => {
    const output = await runInWorker<JobOutput, number>({ job }, siblings.signal, (episodes) => {
      done[part] = episodes;
      monitor.report({ done: done.reduce((sum, each) => sum + each), total });
    });
    done[part] = job.episodes.count;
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
