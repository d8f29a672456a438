// Watches a few of an agent's episodes, to learn where to cut its features and which values occur.

import { Monitor } from "../../base/monitor.js";
import { Agent } from "../../run/agent.js";
import { playJob } from "../../run/job.js";
import { episodesOf, type SurveyRun } from "../../run/options.js";
import { recordingsOf } from "../../run/probe.js";
import { runtimes } from "../../run/runtime.js";
import { callEnvs } from "./bindings.js";
import type { SurveyTask } from "./worker.js";

/** A `Survey` of src/envs/features/, whose other fields only the wasm reads. */
export interface Survey {
  /** For each feature. */
  readonly cuts: readonly (readonly number[] | null)[];
}

/** The seed is fixed by default, so that all graphs of one agent have the same cuts and can be merged. */
const DEFAULT_SEED = 0;

/** The package's agents never change, so each keeps its latest survey. */
const latest = new WeakMap<object, { key: string; survey: Survey }>();

export async function surveyOf(run: SurveyRun): Promise<Survey> {
  const { seed = DEFAULT_SEED, signal, workers } = run;
  const job = playJob(run, episodesOf({ seed }, "probe"));
  const [{ id }, [agent]] = [job.env, run.agents];
  const [key, known] = [`${id} ${seed}`, agent && latest.get(agent)];
  if (known?.key === key && job.seats.length === 1) return known.survey;

  const recordings = await recordingsOf(job, new Monitor({ signal, workers }));
  const task: SurveyTask = { name: "survey", id, recordings };
  const inWorker = workers === 0 ? undefined : runtimes.get(id)?.runInWorker;
  const survey: Survey = inWorker
    ? await inWorker(task, signal, () => {})
    : callEnvs((envs) => envs.survey(id, recordings));
  if (agent instanceof Agent) latest.set(agent, { key, survey });
  return survey;
}
