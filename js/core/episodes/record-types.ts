import type { WorkOptions } from "../../base/monitor.js";
import type { ReaderOptions } from "../../files/readers.js";
import type { BuiltInDiscretizer } from "../../run/environment.js";
import type { DiscretizerFunction, LiveRunOptions } from "../../run/live/types.js";
import type { BuiltInRun } from "../../run/options.js";

/** Whose episodes to keep in a built-in environment, and in which columns. */
export interface RecordBuiltInOptions<State> extends BuiltInRun<State>, ReaderOptions {
  /** Default 0. */
  readonly player?: number | undefined;
  /**
   * Your own function gives the columns. Otherwise they are all the environment's features or
   * predicates, and a built-in discretizer only adds its options and any predicate that it names.
   */
  readonly discretizer?: BuiltInDiscretizer | DiscretizerFunction<NoInfer<State>> | undefined;
}

/** Whose episodes to keep in your own environment, and in which columns. */
export interface RecordLiveOptions<Observation> extends LiveRunOptions<Observation>, ReaderOptions {
  /** Gives the columns. By default they are the observation's own values. */
  readonly discretizer?: DiscretizerFunction<Observation> | undefined;
}

/** What `Episodes.record` takes. */
export type RecordOptions<Observation, State> =
  RecordBuiltInOptions<State> | RecordLiveOptions<Observation>;

/** What `Episodes.fromGames` takes. */
export interface EpisodesFromGamesOptions extends Omit<WorkOptions, "workers">, ReaderOptions {
  /** By default every seat gives an episode. */
  readonly player?: number | undefined;
  /** The columns are all the predicates. This adds its options, and any predicate that it names. */
  readonly discretizer?: BuiltInDiscretizer | undefined;
}
