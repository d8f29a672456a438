import { CREATE } from "../internal.js";
import { describeRun } from "../jobs/describe.js";
import { distribute } from "../jobs/distribute.js";
import { Monitor } from "../jobs/monitor.js";
import type { RunOptions } from "../run-options.js";
import { Game } from "./game.js";

/** Plays episodes (by default one) and keeps them. They are those that `play` and `fit` see. */
export async function recordGames(options: RunOptions): Promise<Game[]> {
  const job = describeRun(options, 1);
  const recorded = { ...job, spec: { ...job.spec, record: true } };
  const outputs = await distribute(recorded, new Monitor(options));
  return outputs.flatMap((output) => output.games.map((facts) => Game[CREATE](facts)));
}
