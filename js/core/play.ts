import * as check from "../base/check.js";
import { call } from "../base/engine.js";
import { loaded } from "../base/errors.js";
import { Monitor, type WorkOptions } from "../base/monitor.js";
import { Kitchen } from "../envs/overcooked/kitchen.js";
import { describeRun } from "../run/describe.js";
import { distribute } from "../run/distribute.js";
import type { LiveRunOptions } from "../run/live/types.js";
import type { RunOptions } from "../run/options.js";
import type { JobOutput } from "../run/specs.js";

const DEFAULT_EPISODES = 200;

/** What `play` takes for a kitchen. */
export interface PlayOptions extends RunOptions {
  /** `sparse`, the default, is the game's score. `total` adds the shaped rewards. */
  readonly reward?: "sparse" | "total" | undefined;
}

/** The return per episode: in a kitchen the team's, and elsewhere the player's. */
export interface Returns {
  readonly mean: number;
  /** Exactly 0 where every return was equal. */
  readonly sd: number;
  /**
   * The ends of a 95% interval for the mean, by Student's t. Where `sd` is 0 both are the mean, and
   * say nothing of returns too rare to have come up.
   */
  readonly low: number;
  readonly high: number;
}

/** What `play` returns. */
export interface PlayResult extends Returns {
  /** One for each episode. */
  readonly returns: number[];
  /** The seed given, or the one that was drawn. */
  readonly seed: number;
}

/** Plays episodes (by default 200) and reports their returns. */
export async function play<Observation>(
  options: PlayOptions | LiveRunOptions<Observation>,
): Promise<PlayResult> {
  const { returns, seed } = await (check.object("options", options).env instanceof Kitchen
    ? playKitchen(options as PlayOptions)
    : playLive(options));
  const summary: Returns = call((engine) => engine.summariseReturns(returns));
  return { ...summary, returns: Array.from(returns), seed };
}

async function playKitchen(options: PlayOptions) {
  const job = describeRun(options, DEFAULT_EPISODES);
  const returnsOf = returnReader(options);
  const returns = returnsOf(await distribute(job, new Monitor(options)));
  return { returns, seed: job.spec.episodes.seed };
}

async function playLive(options: WorkOptions & { env: unknown }) {
  const { runLive } = await loaded("the live runner", import("../run/live/run.js"));
  return runLive(options, { defaultEpisodes: DEFAULT_EPISODES, monitor: new Monitor(options) });
}

/** @internal */
export function returnReader(options: PlayOptions): (outputs: JobOutput[]) => Float64Array {
  const reward = check.oneOf("reward", options.reward ?? "sparse", ["sparse", "total"] as const);
  return (outputs) => Float64Array.from(outputs.flatMap((output) => output[reward]));
}
