// Episodes from an environment or from saved games. Loaded when first needed.

import * as check from "../../base/check.js";
import { Owned } from "../../base/engine.js";
import { loaded } from "../../base/errors.js";
import { SPEC } from "../../base/internal.js";
import { Monitor, type Progress } from "../../base/monitor.js";
import { type ReaderOptions, withReaders } from "../../files/readers.js";
import type { EpisodesBuilderHandle, EpisodesHandle } from "../../generated/policygraph-import.js";
import { columnsOf } from "../../run/columns.js";
import { distribute } from "../../run/distribute.js";
import {
  BuiltInEnv,
  DerivedDiscretizer,
  discretizerSpec,
  type SavedGame,
  saveGames,
} from "../../run/environment.js";
import { runJob } from "../../run/execute.js";
import { collecting, watchJob } from "../../run/job.js";
import { watchedPlayers } from "../../run/live/players.js";
import { checkEnv, protocolOf } from "../../run/live/protocols.js";
import type { LiveRunOptions } from "../../run/live/types.js";
import { type BuiltInRun, episodesOf } from "../../run/options.js";
import { callFor } from "../../run/runtime.js";
import type { Collected, EnvSpec, EpisodeRange, Recording } from "../../run/specs.js";
import type { EpisodesFromGamesOptions, RecordOptions } from "./record-types.js";

/** Where recorded episodes came from. It is plain data, and outlives the environment. */
export interface Origin {
  /** Undefined for the user's own. */
  readonly env: EnvSpec | undefined;
  /** By an episode's number. */
  readonly recordings: ReadonlyMap<number, Recording>;
}

/** The caller owns the handle. */
export type Recorded = readonly [handle: EpisodesHandle, origin: Origin];

/** The most steps whose rows are held at once, unless one episode has more. */
const STEPS_AT_ONCE = 250_000;
const WHOLE = { ask: false };

/** The even sample so far, with the recordings of the episodes in it. */
class Sample {
  readonly builder: Owned<EpisodesBuilderHandle>;
  readonly recordings = new Map<number, Recording>();

  constructor(create: () => EpisodesBuilderHandle) {
    this.builder = new Owned("sample", create);
  }

  add([header, rows]: Collected, first = 0): void {
    this.builder.use((it) => it.add(header, rows, first));
  }

  dropUnwantedRecordings(): void {
    this.builder.use((it) => {
      for (const number of this.recordings.keys()) {
        if (!it.wants(number)) this.recordings.delete(number);
      }
    });
  }
}

/** `ids` are by episode, and `agents` by player. */
function sampled(
  options: ReaderOptions,
  { ids = [], agents = [] }: { ids?: (string | null)[]; agents?: readonly string[] },
  fill: (sample: Sample) => Promise<void>,
): Promise<[EpisodesHandle, Origin["recordings"]]> {
  return withReaders(options, async ({ EpisodesBuilderHandle }) => {
    const sample = new Sample(() => new EpisodesBuilderHandle(ids, [...agents]));
    try {
      await fill(sample);
      sample.dropUnwantedRecordings();
      return [sample.builder.finish((it) => it.finish()), sample.recordings];
    } finally {
      sample.builder.dispose();
    }
  });
}

export async function record(options: RecordOptions<unknown, unknown>): Promise<Recorded> {
  const [episodes, monitor] = [episodesOf(options, "play"), new Monitor(options)];
  const env = options.env instanceof BuiltInEnv ? options.env[SPEC] : undefined;
  const agents = env ? [] : namesOfWatched(options as LiveRunOptions<unknown>);
  const play = env && typeof options.discretizer !== "function" ? playInEngine : playLive;
  const [handle, recordings] = await sampled(options, { agents }, (sample) =>
    play(options as BuiltInRun, episodes, monitor, sample),
  );
  return [handle, { env, recordings }];
}

/** Empty unless several players are watched. */
function namesOfWatched({ env, player }: LiveRunOptions<unknown>): readonly string[] {
  const { names = [] } = protocolOf(checkEnv(env));
  return names.length > 1 && watchedPlayers(player, names).length > 1 ? names : [];
}

async function playInEngine(
  options: BuiltInRun,
  episodes: EpisodeRange,
  overall: Monitor,
  sample: Sample,
): Promise<void> {
  const watched = { ...options, discretizer: new DerivedDiscretizer(options) };
  const job = { ...collecting(watchJob(watched, episodes), WHOLE), record: "actions" } as const;
  const { seed, first, count: total } = episodes;
  const atOnce = Math.ceil(STEPS_AT_ONCE / options.env.horizon);
  for (let before = 0; before < total; before += atOnce) {
    const batch = { seed, first: first + before, count: Math.min(atOnce, total - before) };
    const onProgress = ({ done }: Progress) => overall.report({ done: before + done, total });
    const monitor = new Monitor({ ...options, onProgress });
    const outputs = await distribute({ ...job, episodes: batch }, monitor);
    for (const [offset, recording] of outputs.flatMap((it) => it.recordings).entries()) {
      sample.recordings.set(batch.first + offset, recording);
    }
    for (const { collected } of outputs) sample.add(collected as Collected);
    sample.dropUnwantedRecordings();
    await overall.yieldIfDue(() => ({ done: before + batch.count, total }));
  }
}

async function playLive(
  options: { env: unknown; discretizer?: unknown },
  episodes: EpisodeRange,
  monitor: Monitor,
  sample: Sample,
): Promise<void> {
  const { RowCollector } = await loaded("the live runner", import("../../run/live/collecting.js"));
  const collector = new RowCollector();
  let number = episodes.first;
  const onEpisode = (isFull: boolean, recording: Recording | undefined) => {
    if (recording) sample.recordings.set(number, recording);
    if (++number < episodes.first + episodes.count && !isFull) return;
    sample.add(collector.take());
    sample.dropUnwantedRecordings();
  };
  try {
    const watched = { ...options, discretizer: options.discretizer ?? columnsOf };
    await collector.collect(watched, { episodes, monitor }, { onEpisode });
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
  const watch = { player, discretizer: given?.options ?? null, advise: false, collect: WHOLE };
  const job = { env, episodes: { seed: 0, first: 0, count: 1 }, seats: [], watch };
  const [ids, total] = [games.map(({ id }) => id), games.length];
  const [handle, recordings] = await sampled(options, { ids }, async (sample) => {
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
