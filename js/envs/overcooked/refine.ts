import * as check from "../../base/check.js";
import { Monitor } from "../../base/monitor.js";
import type { FromGamesOptions } from "../../core/graph-types.js";
import { describeWatchedRun } from "../../run/describe.js";
import { runTask, staysHere } from "../../run/distribute.js";
import type { WatchOptions } from "../../run/options.js";
import type { Advice } from "./advice.js";
import { discretizerSpec } from "./discretizer.js";
import { type Game, saveGames } from "./game.js";

const DEFAULT_EPISODES = 1500;

/** What `proposePredicates` takes: a run to watch, or recorded games. */
export type ProposeOptions =
  WatchOptions | (FromGamesOptions & { readonly games: readonly Game[] });

/**
 * Tries every predicate that the discretizer lacks, and ranks them by how much better they predict
 * held-out episodes. It plays episodes (by default 1,500), or reads recorded `games`.
 */
export async function proposePredicates(options: ProposeOptions): Promise<Advice> {
  const monitor = new Monitor(check.object("options", options));
  const { advice, total } = await ("games" in options
    ? onGames(options, monitor)
    : onPlay(options, monitor));
  monitor.report({ done: total, total });
  return advice;
}

async function onGames(options: Exclude<ProposeOptions, WatchOptions>, monitor: Monitor) {
  const spec = {
    ...discretizerSpec(options.discretizer),
    player: options.player === undefined ? undefined : check.player(options.player),
    saved: saveGames(options.games),
  };
  const advice = await runTask({ name: "adviseOnGames", spec }, monitor);
  return { advice, total: spec.saved.length };
}

async function onPlay(options: WatchOptions, monitor: Monitor) {
  const job = describeWatchedRun(options, DEFAULT_EPISODES);
  const advice = await runTask(
    { name: "adviseOnPlay", spec: job },
    monitor,
    staysHere(job, monitor),
  );
  return { advice, total: job.spec.episodes.count };
}
