// Plays, advises and trains on this thread, whether that is a worker or the caller's.

import { call, Owned } from "../base/engine.js";
import { type BetweenSlices, SLICE_MS } from "../base/monitor.js";
import type { Advice } from "../envs/overcooked/advice.js";
import type { JobHandle, OutsideHandle } from "../generated/policygraph.js";
import { Model, type ModelFile } from "./onnx-model.js";
import type {
  AgentSpec,
  GamesSpec,
  JobOutput,
  JobSpec,
  TrainingProgress,
  TrainingSpec,
} from "./specs.js";

/** Answers the question that the engine may have for a user's own agent. */
export type Script = (outside: Owned<OutsideHandle>) => Promise<void>;

/** Episodes to play. The lists are by seat. */
export interface Job {
  readonly spec: JobSpec;
  readonly models: readonly (ModelFile | undefined)[];
  /** Any of these ties the job to the calling thread. */
  readonly scripts: readonly (Script | undefined)[];
}

export function playEpisodes(job: Job, betweenSlices: BetweenSlices): Promise<JobOutput> {
  const handle = new Owned("job", (engine) => new engine.JobHandle(job.spec));
  return playOut(handle, job, betweenSlices, (done) => done.finish());
}

export function adviseOnPlay(job: Job, betweenSlices: BetweenSlices): Promise<Advice> {
  const handle = new Owned("job", (engine) => engine.JobHandle.advising(job.spec));
  return playOut(handle, job, betweenSlices, (done) => done.advice());
}

export function adviseOnGames({ kitchen, predicates, player, saved }: GamesSpec): Advice {
  return call((engine) => engine.adviseOnGames(kitchen, predicates, player, [...saved]));
}

async function playOut<Result>(
  job: Owned<JobHandle>,
  { spec, models, scripts }: Job,
  betweenSlices: BetweenSlices,
  finish: (handle: JobHandle) => Result,
): Promise<Result> {
  const seats: { agent: AgentSpec; outside: Owned<OutsideHandle>; model: Model | undefined }[] = [];
  try {
    for (const [seat, agent] of spec.agents.entries()) {
      const model = models[seat] && (await Model.open(models[seat]));
      seats.push({
        agent,
        model,
        outside: new Owned("seat", () => job.use((it) => it.outside(seat))),
      });
    }
    while (!job.use((handle) => handle.advance(SLICE_MS))) {
      for (const [seat, { agent, outside, model }] of seats.entries()) {
        consult(model, agent, outside);
        await scripts[seat]?.(outside);
      }
      const done = job.use((handle) => handle.episodesDone());
      await betweenSlices({ done, total: spec.episodes.count });
    }
    return job.finish(finish);
  } finally {
    job.dispose();
    for (const { outside, model } of seats) {
      outside.dispose();
      model?.dispose();
    }
  }
}

/** Runs a model on whatever observations the engine has gathered for it. */
export function consult(
  model: Model | undefined,
  agent: AgentSpec,
  outside: Owned<OutsideHandle>,
): void {
  if (!model || typeof agent === "string" || !("model" in agent)) return;
  const observations = outside.use((handle) => handle.observations());
  if (observations.length === 0) return;
  outside.use((handle) => handle.answerOutputs(model.run(observations, agent.model.shape)));
}

interface TrainingOutput {
  readonly saved: Uint8Array;
  readonly progress: TrainingProgress;
}

export async function trainAgent(
  spec: TrainingSpec,
  betweenSlices: BetweenSlices<TrainingProgress>,
): Promise<TrainingOutput> {
  const trainer = new Owned("trainer", (engine) => new engine.TrainerHandle(spec));
  const progress = () => trainer.use((handle) => handle.progress());
  try {
    while (!trainer.use((handle) => handle.advance(SLICE_MS))) await betweenSlices(progress());
    return { progress: progress(), saved: trainer.finish((handle) => handle.finish()) };
  } finally {
    trainer.dispose();
  }
}
