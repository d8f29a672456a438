// Your own environments, agents and discretizers.

import type { WorkOptions } from "../../base/monitor.js";
import type { ActionInput, StateInput } from "../../base/vocabulary.js";
import type { SurrogateChoice } from "../options.js";

type Awaitable<T> = T | Promise<T>;
type ByAgent<T> = Readonly<Record<string, T>>;
type Info = object | null | undefined;

/** An entry for each action: 1 or true if it is legal. */
export type ActionMask = ArrayLike<number | boolean>;

/** What Gymnasium's `step` and PettingZoo's `last` return. */
export type StepTuple<Observation> = readonly [
  observation: Observation,
  reward: number,
  terminated: boolean,
  truncated?: boolean,
  info?: Info,
];

/** An environment for one agent, shaped like Gymnasium's. */
export interface GymEnvironment<Observation> {
  /** What a graph's `sources` call it. */
  readonly name?: string;
  readonly actionSpace?: { readonly n?: number };
  reset(options: { seed: number }): Awaitable<readonly [observation: Observation, info?: Info]>;
  step(action: ActionInput): Awaitable<StepTuple<Observation>>;
}

interface MultiAgentEnvironment {
  readonly name?: string;
  /** The players, in order. */
  readonly possibleAgents: readonly string[];
  /** Those still playing. The episode ends when there is none. */
  readonly agents: readonly string[];
  actionSpace?(agent: string): { readonly n?: number };
}

/** An environment whose agents act together, shaped like PettingZoo's. */
export interface ParallelEnvironment<Observation> extends MultiAgentEnvironment {
  reset(options: {
    seed: number;
  }): Awaitable<readonly [observations: ByAgent<Observation>, infos?: ByAgent<Info>]>;
  step(
    actions: ByAgent<ActionInput>,
  ): Awaitable<
    readonly [
      observations: ByAgent<Observation>,
      rewards: ByAgent<number>,
      terminations: ByAgent<boolean>,
      truncations?: ByAgent<boolean>,
      infos?: ByAgent<Info>,
    ]
  >;
}

/** An environment whose agents take turns, shaped like PettingZoo's. */
export interface AecEnvironment<Observation> extends MultiAgentEnvironment {
  /** Whose turn it is. */
  readonly agentSelection: string;
  reset(options: { seed: number }): unknown;
  last(): Awaitable<StepTuple<Observation>>;
  /** An agent whose episode has ended is stepped once more, with null. */
  step(action: ActionInput | null): unknown;
}

/** Your own environment, in any of the three shapes. */
export type Environment<Observation> =
  GymEnvironment<Observation> | ParallelEnvironment<Observation> | AecEnvironment<Observation>;

/** What an agent may know besides its observation. */
export interface Turn {
  readonly info: Readonly<Record<string, unknown>>;
  /** The `action_mask` of the observation or the info, if there is one. */
  readonly mask: ActionMask | undefined;
  /** Like `Math.random`, but fixed by the seed, the episode and the player. */
  random(): number;
}

/** An agent in your own environment. */
export interface LiveAgent<Observation> {
  /** What a graph's `sources` call it. */
  readonly name?: string;
  /** Returns an action's number or name, or the numbers of a continuous one. */
  act(
    observation: Observation,
    player: number,
    turn: Turn,
  ): Awaitable<ActionInput | readonly number[] | Float32Array | Float64Array>;
}

/** Reduces an observation to a state. A lone number or word is the value of one variable, `state`. */
export type DiscretizerFunction<Observation> = (
  observation: Observation,
  player: number,
) => Awaitable<StateInput | number>;

/** A name for each of an environment's action numbers, or how many there are. */
export type ActionList = readonly string[] | number;

/** Who plays in your own environment. It runs on the calling thread, one episode at a time. */
export interface LiveRunOptions<Observation> extends Omit<WorkOptions, "workers"> {
  readonly env: Environment<Observation>;
  /** One for each player, in order or by name. A lone agent plays for all. */
  readonly agents:
    | readonly LiveAgent<Observation>[]
    | ByAgent<LiveAgent<Observation>>
    | LiveAgent<Observation>;
  /** Whose rewards and decisions count, by position or name. Several are pooled. Default 0. */
  readonly player?: number | string | readonly (number | string)[] | undefined;
  /** By default the `n` of the action space, or else whatever the agents play. */
  readonly actions?: ActionList | undefined;
  readonly episodes?: number | undefined;
  /** Fixes the seeds that `reset` is given and each `turn.random`. */
  readonly seed?: number | undefined;
  readonly firstEpisode?: number | undefined;
  /** Cuts an episode short. Without it, an episode that passes 1,000,000 steps is an error. */
  readonly maxSteps?: number | undefined;
}

/** What `PolicyGraph.fit` takes for your own environment. */
export interface LiveWatchOptions<Observation> extends LiveRunOptions<Observation> {
  readonly discretizer: DiscretizerFunction<Observation>;
}

/** How a surrogate sees your own environment, and how it chooses. */
export interface LiveSurrogateOptions<Observation> extends SurrogateChoice {
  /**
   * Needs every variable of the graph, or every column that its learned or defined ones read. A
   * number is binned where the variable has cuts.
   */
  readonly discretizer: DiscretizerFunction<Observation>;
  /** Needed if the graph names its actions and the environment numbers them. */
  readonly actions?: ActionList | undefined;
  /** Fixes its draws when it is called without a turn. */
  readonly seed?: number | undefined;
}
