// The long calls' options as they are for a kitchen, under the names that "policygraph" exports.

import type { WorkOptions } from "../../base/monitor.js";
import type { ActionInput, ActionOrPair } from "../../base/vocabulary.js";
import type { PolicyGraph } from "../../core/graph.js";
import type { CalibrationSource, CommitmentOptions } from "../../core/intentions/types.js";
import type { DiscretizerFunction, LiveWatchOptions } from "../../run/live/types.js";
import type * as general from "../../run/options.js";
import type { Discretizer } from "./discretizer.js";
import type { Game } from "./game.js";
import type { Kitchen } from "./kitchen.js";
import type { KitchenState } from "./state.js";

declare module "../../run/agent.js" {
  interface AgentInfo {
    /** The kitchen's name, if it had one. */
    readonly kitchen: string | null;
    readonly grid: readonly string[];
    readonly oldDynamics: boolean;
  }
}

/**
 * Your own cook. It is asked one episode at a time, on the calling thread. One that returns steps
 * such as `[0, -1]` is a `CustomAgent<ActionOrPair>`.
 */
export interface CustomAgent<Result extends ActionOrPair = ActionInput>
  extends general.ScriptAgent<KitchenState, Result> {}

/** Who plays in a kitchen. Episodes begin at its start, and leave `env` as it was. */
export interface RunOptions extends general.BuiltInRun<KitchenState> {
  readonly env: Kitchen;
}

/** What `play` takes for a kitchen. */
export interface PlayOptions extends RunOptions, general.Rewarded {}

/** How to read a kitchen's games. */
export interface SeatOptions extends general.Watched<Discretizer> {}

/** What `PolicyGraph.fit` takes for a kitchen and its built-in predicates. */
export interface WatchOptions extends RunOptions, SeatOptions {}

/** A kitchen, seen through a function of your own. */
export interface KitchenWatchOptions
  extends RunOptions,
    general.Watched<DiscretizerFunction<KitchenState>> {}

/** What `PolicyGraph.fromGames` takes. */
export interface FromGamesOptions extends general.WatchedInGames<Discretizer> {}

/** How a surrogate sees a kitchen, and how it chooses. */
export interface SurrogateOptions extends general.SurrogateChoice {
  /** Needs every variable of the graph, and may have more. */
  readonly discretizer: Discretizer;
}

/** What `evaluate` takes for a kitchen and its built-in predicates. */
export interface EvaluateOptions extends WatchOptions, PlayOptions, SurrogateOptions {
  readonly graph: PolicyGraph;
}

/** What `evaluate` takes with an environment or a discretizer of your own. */
export type LiveEvaluateOptions<Observation> = Pick<
  EvaluateOptions,
  "graph" | "strategy" | "fallback"
> &
  (LiveWatchOptions<Observation> | (KitchenWatchOptions & PlayOptions));

/** Episodes to check against: fresh ones to play (by default 200), games, or your own sequences. */
export type CalibrateOptions = CommitmentOptions &
  WorkOptions &
  CalibrationSource<RunOptions, SeatOptions, Game>;
