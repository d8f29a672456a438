import { PolicyGraphError } from "../../base/errors.js";
import { CREATE } from "../../base/internal.js";
import { Monitor } from "../../base/monitor.js";
import { describeRun } from "../../run/describe.js";
import { distribute } from "../../run/distribute.js";
import type { RunOptions } from "../../run/options.js";
import { Game } from "./game.js";

/** Unlike counts, games take memory for every step. */
const MAX_STEPS = 100_000_000;

/** Plays episodes (by default one) and keeps them. They are those that `play` and `fit` see. */
export async function recordGames(options: RunOptions): Promise<Game[]> {
  const job = describeRun(options, 1);
  const steps = job.spec.episodes.count * options.env.horizon;
  if (steps > MAX_STEPS) {
    const message = `the episodes have ${steps} steps in all; the limit for recording is ${MAX_STEPS}`;
    throw new PolicyGraphError("limit", message);
  }
  const recorded = { ...job, spec: { ...job.spec, record: true } };
  const outputs = await distribute(recorded, new Monitor(options));
  return outputs.flatMap((output) => output.games.map((facts) => Game[CREATE](facts)));
}
