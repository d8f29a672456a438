import * as check from "../../base/check.js";
import { Monitor } from "../../base/monitor.js";
import { runWhole } from "../../run/distribute.js";
import { gamesJob, watchJob } from "../../run/job.js";
import { episodesOf } from "../../run/options.js";
import type { Advice } from "./advice-types.js";
import type { Game } from "./game.js";
import type { FromGamesOptions, WatchOptions } from "./options.js";

/** What `proposePredicates` takes: a run to watch, or recorded games. */
export type ProposeOptions =
  WatchOptions | (FromGamesOptions & { readonly games: readonly Game[] });

/**
 * Tries every predicate that the discretizer lacks, and ranks them by how much better they predict
 * held-out episodes. It plays episodes (by default 1,500), or reads recorded `games`.
 */
export async function proposePredicates(options: ProposeOptions): Promise<Advice> {
  const monitor = new Monitor(check.object("options", options));
  const job =
    "games" in options
      ? gamesJob(options.games, options, true)
      : watchJob(options, episodesOf(options, "fit"), true);
  return (await runWhole(job, monitor)).advice as Advice;
}
