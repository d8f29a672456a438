import * as check from "../base/check.js";
import { call } from "../base/engine.js";
import type { WorkOptions } from "../base/monitor.js";
import type { ActionInput, ActionOrPair } from "../base/vocabulary.js";
import type { Agent } from "./agent.js";
import type { BuiltInDiscretizer, BuiltInEnv } from "./environment.js";
import type { EpisodeRange } from "./specs.js";

/** Your own agent in a built-in environment. It is asked one episode at a time, on the calling thread. */
export interface ScriptAgent<Observation = unknown, Result extends ActionOrPair = ActionInput> {
  /** What a graph's `sources` call it. */
  readonly name?: string;
  /** Returns an action's name or index. */
  act(observation: Observation, player: number): Result | Promise<Result>;
}

/** The default for a built-in environment's state, where a call names only `Observation`. */
// biome-ignore lint/suspicious/noExplicitAny: a function of any state must fit, and `unknown` would refuse it
export type AnyState = any;

/** Who plays in a built-in environment. Episodes begin at its start, and leave `env` as it was. */
export interface BuiltInRun<Observation = unknown> extends WorkOptions {
  readonly env: BuiltInEnv<Observation>;
  /** One for each player. */
  readonly agents: readonly (Agent | ScriptAgent<NoInfer<Observation>, ActionOrPair>)[];
  /** How many to play. Each call names its default. */
  readonly episodes?: number | undefined;
  /** Fixes the result for any number of workers. Without one, a seed is drawn and reported. */
  readonly seed?: number | undefined;
  /** Where to begin among the seed's episodes, to continue an earlier run. Default 0. */
  readonly firstEpisode?: number | undefined;
}

/** @internal Whose episodes are watched to choose the cuts of an environment's features. */
export type SurveyRun = Pick<BuiltInRun, "env" | "agents" | "seed" | "signal" | "workers">;

/** Whose decisions are counted, and through which predicates. */
export interface Watched<Discretizer = BuiltInDiscretizer> {
  /** To be used with a graph, it needs every variable of that graph, and may have more. */
  readonly discretizer: Discretizer;
  /** Default 0. */
  readonly player?: number | undefined;
}

/** Whose decisions in recorded games are counted, and through which predicates. */
export interface WatchedInGames<Discretizer = BuiltInDiscretizer> extends WorkOptions {
  readonly discretizer: Discretizer;
  /** By default every seat is counted. */
  readonly player?: number | undefined;
}

/** What a return is made of. */
export interface Rewarded {
  /** `sparse`, the default, is the game's score. `total` adds the shaped rewards. */
  readonly reward?: "sparse" | "total" | undefined;
}

/** How a surrogate chooses. */
export interface SurrogateChoice {
  /** `greedy` plays the usual action; `stochastic`, the default, draws by the counts. */
  readonly strategy?: "greedy" | "stochastic" | undefined;
  /**
   * In an unseen state: pool the `nearest` states (the default), or play at `uniform` random.
   * `coarser` leaves out the least telling variables, there and wherever counts are thin.
   */
  readonly fallback?: "nearest" | "uniform" | "coarser" | undefined;
}

/** @internal */
export function episodesOf(
  options: object,
  purpose: "fit" | "learn" | "play" | "record" | "probe",
): EpisodeRange {
  check.object("options", options);
  return call((engine) => engine.episodeOptions(options, purpose));
}
