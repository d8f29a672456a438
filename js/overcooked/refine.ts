import type { Advice } from "../advice.js";
import * as check from "../check.js";
import type { FromGamesOptions } from "../graph-types.js";
import { describeWatchedRun } from "../jobs/describe.js";
import { adviseOnGames, adviseOnPlay } from "../jobs/execute.js";
import { Monitor } from "../jobs/monitor.js";
import { runInWorker } from "../jobs/pool.js";
import type { WatchOptions } from "../run-options.js";
import { Discretizer } from "./discretizer.js";
import { Game } from "./game.js";

export type ProposeOptions =
  WatchOptions | (FromGamesOptions & { readonly games: readonly Game[] });

/**
 * Tries every predicate that the discretizer lacks, and ranks them by how much better they predict
 * held-out episodes. It plays episodes (by default 1,500), or reads recorded `games`.
 */
export async function proposePredicates(options: ProposeOptions): Promise<Advice> {
  const monitor = new Monitor(check.object("options", options));
  if ("games" in options) {
    const { kitchen, spec: predicates } = Discretizer.check(options.discretizer);
    const player = options.player === undefined ? undefined : check.player(options.player);
    const games = { kitchen, predicates, player, saved: Game.saveAll(options.games) };
    const advice = await (monitor.workers === 0
      ? adviseOnGames(games)
      : runInWorker<Advice, never>({ adviseOnGames: games }, monitor.signal, () => {}));
    monitor.report({ done: games.saved.length, total: games.saved.length });
    return advice;
  }
  const job = describeWatchedRun(options, 1500);
  const total = job.spec.episodes.count;
  const advice = await (monitor.workers === 0 || job.scripts.some(Boolean)
    ? adviseOnPlay(job, (done) => monitor.breathe(() => ({ done, total })))
    : runInWorker<Advice, number>({ adviseOnPlay: job }, monitor.signal, (done) =>
        monitor.report({ done, total }),
      ));
  monitor.report({ done: total, total });
  return advice;
}
