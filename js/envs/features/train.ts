import * as check from "../../base/check.js";
import { SPEC } from "../../base/internal.js";
import { Monitor, type WorkOptions } from "../../base/monitor.js";
import { Agent } from "../../run/agent.js";
import { runTask } from "../../run/distribute.js";
import type { TrainingProgress } from "../../run/specs.js";
import { callEnvs } from "./bindings.js";
import { checkFeatureEnv, type FeatureEnv } from "./env.js";
import type { FeatureStateInput } from "./types.js";

/** What `train` takes. */
export interface TrainOptions extends WorkOptions<TrainingProgress> {
  readonly env: FeatureEnv;
  /** Fixes the result. Without one, a seed is drawn and recorded in `info`. */
  readonly seed?: number | undefined;
  /** Steps to learn from. Default `env.trainingSteps`. */
  readonly steps?: number | undefined;
}

/** Trains an agent by PPO, in one worker or, with `workers: 0`, on the calling thread. It plays greedily. */
export async function train(options: TrainOptions): Promise<Agent<FeatureStateInput>> {
  const env = checkFeatureEnv("env", check.object("options", options).env)[SPEC];
  const [seed, steps] = callEnvs((envs) => envs.trainingOptions(options));
  const [spec, monitor] = [{ env, seed, steps }, new Monitor(options)];
  const { saved, progress } = await runTask({ name: "trainAgent", spec }, monitor);
  monitor.report(progress);
  return new Agent(env, { trained: saved });
}
