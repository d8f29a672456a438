// Plays the learner's rounds, and brings back their decisions as rows.

import { loaded } from "../../base/errors.js";
import type { Monitor } from "../../base/monitor.js";
import type { Agent } from "../../run/agent.js";
import { columnsOf } from "../../run/columns.js";
import { distribute, runWhole } from "../../run/distribute.js";
import { BuiltInEnv, DerivedDiscretizer, type SavedGame } from "../../run/environment.js";
import { collecting, gamesJob, type JobOutput, playJob, watchJob } from "../../run/job.js";
import type { DiscretizerFunction, LiveSurrogateOptions } from "../../run/live/types.js";
import type { BuiltInRun, WatchedInGames } from "../../run/options.js";
import type { Collected, EpisodeRange } from "../../run/specs.js";
import { PolicyGraph } from "../graph.js";

/** These mirror `Round` and `Played` in src/api/learning.rs. */
export interface Round {
  readonly graph: string | null;
  readonly strategy: "greedy" | "stochastic";
  readonly offset: number;
  readonly episodes: number;
  readonly rowsPerEpisode: number;
}

interface Played {
  readonly header: unknown;
  readonly rows: Float64Array;
  readonly returns: number[];
  readonly exact: boolean;
}

export type PlayRound = (round: Round, monitor: Monitor) => Promise<Played>;

/** Plays a round's episodes, with the surrogate of its graph if it has one. */
type Play = (
  round: Round,
  monitor: Monitor,
  episodes: EpisodeRange,
  graph: PolicyGraph | undefined,
) => ReturnType<PlayRound>;

export async function roundsOfPlay(
  options: { env: unknown; discretizer?: unknown },
  { seed, first }: EpisodeRange,
): Promise<PlayRound> {
  const isInEngine = options.env instanceof BuiltInEnv && typeof options.discretizer !== "function";
  const play = isInEngine ? inEngine(options as BuiltInRun) : await live(options);
  return async (round, monitor) => {
    const graph = round.graph === null ? undefined : PolicyGraph.load(round.graph);
    try {
      return await play(
        round,
        monitor,
        { seed, first: first + round.offset, count: round.episodes },
        graph,
      );
    } finally {
      graph?.dispose();
    }
  };
}

export function roundsOfGames(games: readonly SavedGame[], options: WatchedInGames): PlayRound {
  const job = gamesJob(games, options);
  return async (round, monitor) =>
    joined([await runWhole(collecting(job, collectOf(round)), monitor, true)]);
}

function inEngine(options: BuiltInRun & { player?: number }): Play {
  const watched = { ...options, discretizer: new DerivedDiscretizer(options) };
  return async (round, monitor, episodes, graph) => {
    const job = collecting(watchJob(watched, episodes), collectOf(round));
    const surrogate: Agent | undefined = graph?.surrogate({ ...watched, strategy: round.strategy });
    try {
      if (!surrogate) return joined(await distribute(job, monitor));
      const player = options.player ?? 0;
      const agents = options.agents.with(player, surrogate);
      const { seats } = playJob({ ...options, agents }, episodes);
      const asked = job.seats.slice(player, player + 1);
      return joined(await distribute({ ...job, seats: [...seats, ...asked] }, monitor));
    } finally {
      surrogate?.dispose();
    }
  };
}

function collectOf({ rowsPerEpisode, graph }: Round) {
  return { rowsPerEpisode, ask: graph !== null };
}

function joined(outputs: readonly JobOutput[]): Played {
  const parts = outputs.flatMap(({ collected }) => (collected ? [collected] : []));
  const rows = new Float64Array(parts.reduce((sum, [, part]) => sum + part.length, 0));
  let start = 0;
  for (const [, part] of parts) {
    rows.set(part, start);
    start += part.length;
  }
  const [header] = parts[0] as Collected;
  const returns = outputs.flatMap((output) => output.returns.map(([reward]) => reward));
  return { header: JSON.parse(header), rows, returns, exact: true };
}

async function live(options: { env: unknown; discretizer?: unknown }): Promise<Play> {
  const { RowCollector } = await loaded("the live runner", import("../../run/live/collecting.js"));
  const watched = {
    ...options,
    discretizer: (options.discretizer ?? columnsOf) as DiscretizerFunction<unknown>,
  };
  const collector = new RowCollector();
  return async ({ rowsPerEpisode, strategy }, monitor, episodes, graph) => {
    const surrogate =
      graph &&
      ((actions: unknown) =>
        graph.surrogate({
          ...watched,
          actions,
          strategy,
          seed: episodes.seed,
        } as LiveSurrogateOptions<unknown>));
    const run = { episodes, monitor, surrogate, asks: Boolean(graph) };
    const { returns } = await collector.collect(watched, run, { rowsPerEpisode });
    const [header, rows] = collector.take();
    return { header: JSON.parse(header), rows, returns: Array.from(returns), exact: false };
  };
}
