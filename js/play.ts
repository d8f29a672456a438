import * as check from "./check.js";
import { call } from "./engine.js";
import { describeRun } from "./jobs/describe.js";
import { distribute } from "./jobs/distribute.js";
import { Monitor } from "./jobs/monitor.js";
import type { JobOutput } from "./jobs/specs.js";
import type { RunOptions } from "./run-options.js";

export interface PlayOptions extends RunOptions {
  /** `sparse`, the default, is the game's score. `total` adds the shaped rewards. */
  readonly reward?: "sparse" | "total" | undefined;
}

/** The team's return per episode. */
export interface Returns {
  readonly mean: number;
  readonly sd: number;
  /** The ends of a 95% interval for the mean. */
  readonly low: number;
  readonly high: number;
}

export interface PlayResult extends Returns {
  readonly returns: number[];
  readonly seed: number;
}

/** Plays episodes (by default 200) and reports their returns. */
export async function play(options: PlayOptions): Promise<PlayResult> {
  const job = describeRun(options, 200);
  const returnsOf = returnReader(options);
  const returns = returnsOf(await distribute(job, new Monitor(options)));
  const summary: Returns = call((engine) => engine.summariseReturns(returns));
  return { ...summary, returns: Array.from(returns), seed: job.spec.episodes.seed };
}

/** @internal */
export function returnReader(options: PlayOptions): (outputs: JobOutput[]) => Float64Array {
  const reward = check.oneOf("reward", options.reward ?? "sparse", ["sparse", "total"] as const);
  return (outputs) => Float64Array.from(outputs.flatMap((output) => output[reward]));
}
