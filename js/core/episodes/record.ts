// Episodes from an environment or from saved games. Loaded when first needed.

import * as check from "../../base/check.js";
import { SPEC } from "../../base/internal.js";
import { Monitor } from "../../base/monitor.js";
import { loadReaders } from "../../files/readers.js";
import type { EpisodesHandle } from "../../generated/policygraph-import.js";
import { columnsOf } from "../../run/columns.js";
import { BuiltInEnv, discretizerSpec, type SavedGame, saveGames } from "../../run/environment.js";
import { runJob } from "../../run/execute.js";
import { RowCollector } from "../../run/live/collecting.js";
import { watchedPlayers } from "../../run/live/players.js";
import { checkEnv, protocolOf } from "../../run/live/protocols.js";
import type { LiveWatchOptions } from "../../run/live/types.js";
import { type BuiltInRun, episodesOf } from "../../run/options.js";
import { callFor } from "../../run/runtime.js";
import type { Collected, EnvSpec, EpisodeRange, Recording } from "../../run/specs.js";
import type { EpisodesFromGamesOptions, RecordOptions } from "./record-types.js";
import { type Recordings, Sample, type Stage, stageOf, WHOLE_EPISODES } from "./sample.js";

/** Where recorded episodes came from, and what it takes to play them again. */
export interface Origin {
  /** Undefined for the user's own. */
  readonly env?: EnvSpec;
  readonly recordings: Recordings;
  /** For agents in a built-in environment. */
  readonly stage?: Stage;
  /** For the user's own environment. */
  readonly live?: LiveWatchOptions<unknown> & { readonly seed: number };
}

/** The caller owns the handle. */
export type Recorded = readonly [handle: EpisodesHandle, origin: Origin];

export async function record(options: RecordOptions<unknown, unknown>): Promise<Recorded> {
  const [episodes, monitor] = [episodesOf(options, "play"), new Monitor(options)];
  await loadReaders(options);
  if (!(options.env instanceof BuiltInEnv)) {
    const { seed } = episodes;
    const live = { ...options, seed, discretizer: options.discretizer ?? columnsOf };
    const [handle, recordings] = await new Sample([], namesOfWatched(live)).of((sample) =>
      playLive(live, episodes, monitor, sample),
    );
    return [handle, { recordings, live: live as NonNullable<Origin["live"]> }];
  }
  const isLive = typeof options.discretizer === "function";
  const run = { ...(options as BuiltInRun), discretizer: isLive ? null : options.discretizer };
  // The user's own agent listens to the signal, which must not cancel a later replay.
  const [{ job, horizon }, stage] = [stageOf(run), stageOf({ ...run, signal: undefined })];
  const [handle, recordings] = await new Sample().of((sample) =>
    isLive
      ? playLive(options, episodes, monitor, sample)
      : sample.play({ ...job, episodes }, horizon, monitor),
  );
  return [handle, { env: job.env, recordings, stage }];
}

/** Empty unless several players are watched. */
function namesOfWatched(options: { env: unknown }): readonly string[] {
  const { env, player } = options as LiveWatchOptions<unknown>;
  const { names = [] } = protocolOf(checkEnv(env));
  return names.length > 1 && watchedPlayers(player, names).length > 1 ? names : [];
}

async function playLive(
  options: { env: unknown; discretizer?: unknown },
  episodes: EpisodeRange,
  monitor: Monitor,
  sample: Sample,
): Promise<void> {
  const collector = new RowCollector();
  let number = episodes.first;
  const onEpisode = (isFull: boolean, recording: Recording | undefined) => {
    if (recording) sample.recordings.set(number, recording);
    if (++number < episodes.first + episodes.count && !isFull) return;
    sample.add(collector.take(), episodes.first);
    sample.dropUnwantedRecordings();
  };
  try {
    await collector.collect(options, { episodes, monitor }, { onEpisode });
  } finally {
    collector.dispose();
  }
}

export async function fromGames(
  games: readonly SavedGame[],
  options: EpisodesFromGamesOptions,
): Promise<Recorded> {
  const [monitor, saved] = [new Monitor(check.object("options", options)), saveGames(games)];
  const given = options.discretizer == null ? undefined : discretizerSpec(options.discretizer);
  const env = given?.env ?? (games[0] as SavedGame)[SPEC];
  const player = options.player === undefined ? undefined : check.player(options.player);
  const watch = {
    player,
    discretizer: given?.options ?? null,
    advise: false,
    collect: WHOLE_EPISODES,
  };
  const job = { env, episodes: { seed: 0, first: 0, count: 1 }, seats: [], watch };
  const total = games.length;
  await loadReaders(options);
  const [handle, recordings] = await new Sample(games.map(({ id }) => id)).of(async (sample) => {
    for (const [done, game] of saved.entries()) {
      callFor(env, (it) => it.checkSuits(env, games[done]?.[SPEC], `games[${done}]`));
      const pause = () => monitor.yieldIfDue(() => ({ done, total }));
      const { collected } = await runJob({ ...job, games: [game] }, pause);
      sample.recordings.set(done, { game });
      sample.add(collected as Collected, done);
      await pause();
    }
    monitor.report({ done: total, total });
  });
  return [handle, { env, recordings }];
}
