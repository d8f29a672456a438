import type { State } from "../base/vocabulary.js";

/** A graph's main states, in the order in which the agent goes round them. */
export interface Routine {
  /** The last leads on to the first. */
  readonly stops: readonly RoutineStop[];
  /** The commonest first. Rare ones are left out. */
  readonly moves: readonly RoutineMove[];
  /** The share of the graph's decisions that stay at a stop or make one of the moves. */
  readonly shown: number;
}

/** One state of a routine. */
export interface RoutineStop {
  readonly state: State;
  readonly decisions: number | null;
  /** Of all the graph's decisions. */
  readonly share: number;
}

/** A step from one stop of a routine to another. */
export interface RoutineMove {
  /** Positions among the stops. */
  readonly from: number;
  readonly to: number;
  /** Null in a graph without counts, as are a stop's decisions. */
  readonly count: number | null;
  /** Of all the graph's decisions. */
  readonly share: number;
  /** Of the times that the agent left `from`. */
  readonly probability: number;
  /** The action that most often made the move. */
  readonly action: string;
  /**
   * How many states on the way had no room among the stops. If any, the figures above are those of
   * the step to the first of them, and the move adds nothing to `shown`.
   */
  readonly skipped: number;
}
