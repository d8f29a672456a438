import type { State } from "../base/vocabulary.js";

/** What `graph.routine` takes. */
export interface RoutineOptions {
  /** The most stops to give. Default 12. */
  readonly limit?: number | undefined;
  /** Follows episodes from their start to their end, unless they only go round. Default false. */
  readonly endings?: boolean | undefined;
}

/** A graph's main states, in the order in which the agent goes through them. */
export interface Routine {
  /** In a loop the last leads on to the first. Otherwise the furthest from the end is first. */
  readonly stops: readonly RoutineStop[];
  /** The commonest first. Rare ones are left out. */
  readonly moves: readonly RoutineMove[];
  /** The share of the graph's decisions that stay at a stop or make one of the moves. */
  readonly shown: number;
  /** Where episodes start, the commonest first. Rare places are left out. Empty in a loop. */
  readonly starts: readonly RoutineTerminus[];
  /** The same for where they end. */
  readonly endings: readonly RoutineTerminus[];
}

/** A stop where episodes start, or end. */
export interface RoutineTerminus {
  /** A position among the stops. */
  readonly stop: number;
  /** Of the episodes. */
  readonly share: number;
  /** For an ending, of the times that the agent left the stop. For a start, the same as `share`. */
  readonly probability: number;
  /** 1 if most of them really start or end in states that had no room among the stops, else 0. */
  readonly skipped: number;
}

/** One state of a routine. */
export interface RoutineStop {
  readonly state: State;
  readonly decisions: number | null;
  /** Of all the graph's decisions. */
  readonly share: number;
  /** The usual action, or null where episodes only end. */
  readonly action: string | null;
  /** That action's share of the decisions here. */
  readonly probability: number;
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
   * the step to the first of them, and the move adds nothing to `shown`. Outside a loop, 1 stands
   * for any number, and the figures are estimates for the whole way.
   */
  readonly skipped: number;
}
