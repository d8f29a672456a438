import { PolicyGraphError } from "../../base/errors.js";
import { CREATE } from "../../base/internal.js";
import { Monitor } from "../../base/monitor.js";
import { distribute } from "../../run/distribute.js";
import { playJob } from "../../run/job.js";
import { episodesOf } from "../../run/options.js";
import { Game } from "./game.js";
import { checkKitchen } from "./kitchen.js";
import type { RunOptions } from "./options.js";

/** Unlike counts, games take memory for every step. */
const MAX_STEPS = 100_000_000;

/** Plays episodes (by default one) and keeps them. They are those that `play` and `fit` see. */
export async function recordGames(options: RunOptions): Promise<Game[]> {
  const episodes = episodesOf(options, "record");
  const steps = episodes.count * checkKitchen("env", options.env).horizon;
  if (steps > MAX_STEPS) {
    const message = `the episodes have ${steps} steps in all; the limit for recording is ${MAX_STEPS}`;
    throw new PolicyGraphError("limit", message);
  }
  const job = { ...playJob(options, episodes), record: "games" } as const;
  const outputs = await distribute(job, new Monitor(options));
  return outputs.flatMap((output) => output.games.map((facts) => Game[CREATE](facts)));
}
