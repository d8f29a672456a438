import * as check from "../base/check.js";
import type { WorkOptions } from "../base/monitor.js";
import { seedOf } from "../base/seed.js";
import type { Discretizer } from "../envs/overcooked/discretizer.js";
import { Kitchen } from "../envs/overcooked/kitchen.js";
import type { Agent, CustomAgent } from "./agent.js";

const MAX_EPISODES = 10_000_000;
const MAX_FIRST_EPISODE = 2 ** 48;

/** Who plays where. Episodes begin at the kitchen's start, and leave `env` as it was. */
export interface RunOptions extends WorkOptions {
  readonly env: Kitchen;
  /** One for each player. */
  readonly agents: readonly (Agent | CustomAgent)[];
  /** How many to play. Each call names its default. */
  readonly episodes?: number | undefined;
  /** Fixes the result for any number of workers. Without one, a seed is drawn and reported. */
  readonly seed?: number | undefined;
  /** Where to begin among the seed's episodes, to continue an earlier run. Default 0. */
  readonly firstEpisode?: number | undefined;
}

/** Whose decisions are counted, and through which predicates. */
export interface WatchOptions extends RunOptions {
  readonly discretizer: Discretizer;
  /** Default 0. */
  readonly player?: number | undefined;
}

/** @internal Whether a run is for js/run/live/: it has the user's own environment or discretizer. */
export function isLive(options: { env: unknown; discretizer?: unknown }): boolean {
  const { env, discretizer } = check.object("options", options);
  return !(env instanceof Kitchen) || typeof discretizer === "function";
}

/** @internal */
export function episodesOf(
  options: Pick<RunOptions, "seed" | "firstEpisode" | "episodes">,
  defaultEpisodes: number,
) {
  const { episodes = defaultEpisodes, firstEpisode = 0 } = options;
  return {
    seed: seedOf(options.seed),
    first: check.integer("firstEpisode", firstEpisode, 0, MAX_FIRST_EPISODE),
    count: check.integer("episodes", episodes, 1, MAX_EPISODES),
  };
}
