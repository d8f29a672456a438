// Runs a job on this thread, whether that is a worker or the caller's.

import { call, Owned } from "../base/engine.js";
import { type BetweenSlices, SLICE_MS } from "../base/monitor.js";
import type { QueueHandle } from "../generated/policygraph.js";
import { consult, openModel } from "./consult.js";
import type { Job, JobOutput } from "./job.js";
import type { Model } from "./onnx-model.js";
import { ownFor } from "./runtime.js";

export async function runJob(job: Job, betweenSlices: BetweenSlices): Promise<JobOutput> {
  const { env, episodes, seats, games, watch, intervention, record, isHere = false } = job;
  const [agents, names] = [seats.map(({ spec }) => spec), seats.map(({ name }) => name)];
  const steps = games ? { games } : { play: { agents, names, episodes } };
  const spec = { env, steps, watch, intervention, record: Boolean(record) };
  const handle = ownFor(env, "job", (it) => new it.JobHandle(spec));
  const queues: Owned<QueueHandle>[] = [];
  const models: (Model | undefined)[] = [];
  try {
    for (const [seat, { model }] of seats.entries()) {
      queues.push(new Owned("queue", () => handle.use((it) => it.queue(seat))));
      models.push(model && (await openModel(model)));
    }
    while (!handle.use((it) => it.advance(SLICE_MS))) {
      for (const [seat, queue] of queues.entries()) {
        consult(models[seat], agents[seat], queue);
        await seats[seat]?.script?.(queue);
      }
      await betweenSlices({ done: handle.use((it) => it.episodesDone()), total: episodes.count });
    }
    const [returns, graph, actions, advice, collected] = handle.finish((it) => it.finish(isHere));
    return { returns, graph, advice, collected, ...recorded(job, actions) };
  } finally {
    for (const owned of [handle, ...queues, ...models]) owned?.dispose();
  }
}

function recorded({ env, episodes: { seed, first }, record }: Job, byEpisode: Uint8Array[]) {
  const played = byEpisode.map((actions, offset) => ({ seed, episode: first + offset, actions }));
  if (record !== "games") return { recordings: played.map((it) => ({ played: it })), games: [] };
  const games = played.map(({ episode, actions }) =>
    call((engine) => engine.gameFromEpisode(env.options, seed, episode, actions)),
  );
  return { recordings: [], games };
}
