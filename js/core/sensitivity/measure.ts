// Plays the episodes, and then tests the agent in their states. Loaded when first needed.

import { Monitor, type Progress, type WorkOptions } from "../../base/monitor.js";
import { BuiltInEnv } from "../../run/environment.js";
import { type Job, playerOf, playJob } from "../../run/job.js";
import type { LiveRunOptions } from "../../run/live/types.js";
import { type BuiltInRun, episodesOf } from "../../run/options.js";
import { loadAgents, recordingsOf, runProbe } from "../../run/probe.js";
import { runtimes } from "../../run/runtime.js";
import { measureCustom } from "./custom.js";
import type { SensitivityAnswer } from "./types.js";

export async function measure(options: WorkOptions & { env: unknown }): Promise<SensitivityAnswer> {
  const episodes = episodesOf(options, "probe");
  const overall = new Monitor(options);
  // Progress counts each episode twice: when it is played, and when it is tested.
  const stage = (before: number) => {
    const onProgress = ({ done, total }: Progress) =>
      overall.report({
        done: before + Math.floor((episodes.count * done) / total),
        total: 2 * episodes.count,
      });
    return new Monitor({ onProgress, signal: overall.signal, workers: overall.workers });
  };
  const [playing, testing] = [stage(0), stage(episodes.count)];
  if (!(options.env instanceof BuiltInEnv)) {
    return measureCustom(options as LiveRunOptions<unknown>, episodes, playing, testing);
  }
  const [job, player] = [playJob(options as BuiltInRun, episodes), playerOf(options as BuiltInRun)];
  const [bindings, recordings] = await Promise.all([
    runtimes.get(job.env.id)?.bindings ?? loadAgents(),
    recordingsOf(job, playing),
  ]);
  const seat = job.seats[player] as Job["seats"][number];
  const spec = { env: job.env, agent: seat.spec, player, episodes, recordings };
  return runProbe(() => bindings.sensitivity(spec), seat, testing);
}
