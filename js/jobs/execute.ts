// Runs a job on this thread, whether that is a worker or the caller's.

import { Owned } from "../engine.js";
import type { JobHandle } from "../generated/policygraph.js";
import { SLICE_MS } from "./monitor.js";
import type { JobOutput, JobSpec } from "./specs.js";

/** Answers the questions that the job has for one agent outside the engine. */
export type Responder = (job: Owned<JobHandle>) => void | Promise<void>;

export async function execute(
  spec: JobSpec,
  responders: readonly Responder[],
  betweenSlices: (episodesDone: number) => void | Promise<void>,
): Promise<JobOutput> {
  const job = new Owned("job", (engine) => new engine.JobHandle(spec));
  try {
    while (!job.use((handle) => handle.advance(SLICE_MS))) {
      for (const respond of responders) await respond(job);
      await betweenSlices(job.use((handle) => handle.episodesDone()));
    }
    return job.finish((handle) => handle.finish());
  } finally {
    job.dispose();
  }
}
