import type { ReaderOptions } from "../files/readers.js";
import type { BuiltInDiscretizer } from "../run/environment.js";
import type { DiscretizerFunction, LiveRunOptions, LiveWatchOptions } from "../run/live/types.js";
import type { BuiltInRun, Watched } from "../run/options.js";

/** A run in a built-in environment or in your own, with a player to watch. */
export type WatchedRun<Observation, State> =
  | (BuiltInRun<State> & Watched<BuiltInDiscretizer | DiscretizerFunction<NoInfer<State>>>)
  | (BuiltInRun<State> & WithoutDiscretizer)
  | LiveWatchOptions<Observation>;

/** Predicates that are learned or defined from an observation's columns. */
export interface Deriving extends ReaderOptions {
  /**
   * Finds the predicates: a tree of at most `maxStates` states, from 2 to 256. The default is 32, or
   * 128 where no column holds numbers. It chooses among a discretizer's variables, if there is one.
   * In up to `rounds` rounds, by default 16, a tree plays and the agent is asked what it would have
   * done. With 0 it is only watched, as an agent that remembers earlier steps must be.
   */
  readonly learn?:
    | boolean
    | { readonly maxStates?: number | undefined; readonly rounds?: number | undefined }
    | undefined;
  /** Your own predicates: `{ speed: "abs(vx)" }`. They join the discretizer's, or the tree's columns. */
  readonly define?: Readonly<Record<string, string>> | undefined;
  /** Where to cut a defined number. By default, where that best predicts the action. */
  readonly cuts?: Readonly<Record<string, readonly number[]>> | undefined;
}

/** A run in which the predicates are found, or are those of a graph. */
export type RunWithoutDiscretizer<Observation, State, Discretizer = undefined> =
  | (BuiltInRun<State> & Partial<Watched<Discretizer | BuiltInDiscretizer | undefined>>)
  | (LiveRunOptions<Observation> & { readonly discretizer?: Discretizer });

/** An environment of named numbers can do without a discretizer. */
interface WithoutDiscretizer extends Partial<Watched<undefined>> {
  readonly env: { readonly features: readonly unknown[] };
}

/** The size of a graph. */
export interface Stats {
  readonly nodes: number;
  readonly edges: number;
  /** Null in a graph that was imported with probabilities alone. */
  readonly decisions: number | null;
  /** Null, as are the sequences, if some of the counts came without their episodes. */
  readonly episodes: number | null;
  /** One agent's episode is one sequence. */
  readonly sequences: number | null;
}

/** How unpredictable a graph is, in bits per step, on the episodes that the graph was fitted on. */
export interface Entropy {
  readonly total: number;
  /** Uncertainty about the action, given the state. */
  readonly agent: number;
  /** Uncertainty about the next state, given the state and the action. */
  readonly world: number;
}

/** A run of episodes that went into a graph. */
export interface Source {
  /** The environment, its `agents` or `games`, the watched `player`, and any built-in `predicates`. */
  readonly settings: Readonly<Record<string, unknown>>;
  /** Null for recorded games. */
  readonly seed: number | null;
  readonly firstEpisode: number;
  /** 0 if the counts came without their episodes. */
  readonly episodes: number;
}

/** What `graph.when` and `graph.summary` take. */
export interface WhenOptions {
  /** Default 5. */
  readonly maxRules?: number | undefined;
  /** In each rule. Default 3, and for learned predicates a path of any length. */
  readonly maxConditions?: number | undefined;
}

/** What `graph.whyNot` takes. */
export interface WhyNotOptions {
  /** The most alternatives to give. Default 5. */
  readonly limit?: number | undefined;
  /** How often the action must have been taken in an alternative. Default 1. It needs counts. */
  readonly minCount?: number | undefined;
  /** Gives alternatives seen under 10 times only where there are no others. Default false. */
  readonly preferWellSupported?: boolean | undefined;
}

/** What `graph.neighbourhood` takes. */
export interface NeighbourhoodOptions {
  /** The most successors to give, in all. Default 6. */
  readonly limit?: number | undefined;
  /**
   * For a partial or unseen state: pools the states that `what` pools, so that the shares are those
   * of its answer. By default only the busiest of them is shown.
   */
  readonly pooled?: boolean | undefined;
}
