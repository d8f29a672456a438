import type { Agent, CustomAgent } from "./agent.js";
import type { WorkOptions } from "./jobs/monitor.js";
import type { Discretizer } from "./overcooked/discretizer.js";
import type { Kitchen } from "./overcooked/kitchen.js";

/** Who plays where. Episodes begin at the kitchen's start, and leave `env` as it was. */
export interface RunOptions extends WorkOptions {
  readonly env: Kitchen;
  /** One for each player. */
  readonly agents: readonly (Agent | CustomAgent)[];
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
