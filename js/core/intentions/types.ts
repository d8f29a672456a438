import type { ActionInput, State, StateInput } from "../../base/vocabulary.js";
import type { Change, Evidence } from "../answers.js";

/** Something that the agent may want: to take an action in certain states. */
export interface Desire {
  /** A partial state, or several of which any will do. */
  readonly when: StateInput | readonly StateInput[];
  /** Exceptions to `when`. */
  readonly unless?: StateInput | readonly StateInput[] | undefined;
  readonly action: ActionInput;
  /** What must hold one step later, where the action alone does not tell. */
  readonly leadsTo?: StateInput | readonly StateInput[] | undefined;
  /** What follows "I am going to": `open the door`. */
  readonly phrase?: string | undefined;
}

/** Desires, by name. */
export type Desires<Name extends string = string> = Readonly<Record<Name, Desire>>;

/** How far ahead an intention looks. Give one or the other. */
export interface IntentionOptions {
  /** The deadline in steps, the fulfilling one included. Default 10. */
  readonly within?: number | undefined;
  /** The published form: no deadline, but only paths at least this probable. It was 1e-4. */
  readonly pruned?: number | undefined;
}

/** How probable a desire must be to count as an intention. */
export interface CommitmentOptions {
  /** An intention is attributed where it is at least this. Default 0.5. */
  readonly commitment?: number | undefined;
}

/** A desire as the graph understood it. */
export interface DesireInfo {
  readonly name: string;
  readonly phrase: string;
  /** Its conditions that the graph has never met, and that so match nothing. */
  readonly unseen: readonly string[];
  /**
   * True if learned states do not settle its conditions, so that its figures rest on the
   * observations that the graph kept. Answers then say so, and `calibrate` tells how good they are.
   */
  readonly estimated: boolean;
}

/** How much of the behaviour is explained at one commitment, and how firmly. */
export interface Attribution {
  readonly commitment: number;
  /** The states in which the intention is attributed. */
  readonly stateCount: number;
  /** Interpretability: their share of all visits. */
  readonly intentionProbability: number;
  /** Reliability: the mean intention over those visits. Null if there are none. */
  readonly expectedIntention: number | null;
}

/** What `intentions.metrics` tells of one desire. */
export interface DesireMetrics extends Attribution {
  /** The share of visits that meet `when` and not `unless`. */
  readonly desireProbability: number;
  /** How often the desire is then fulfilled at once. Null if there are none. */
  readonly actionProbability: number | null;
}

/** What `intentions.what` returns. */
export interface IntendAnswer extends Evidence {
  /** Every desire: the attributed ones, the soonest first, then the rest, the likeliest first. */
  readonly intentions: readonly {
    readonly desire: string;
    readonly probability: number;
    /** How many it takes on average when it is fulfilled in time. Null if never, or pruned. */
    readonly steps: number | null;
    readonly attributed: boolean;
  }[];
  readonly text: string;
}

/** One step on the way to fulfilling a desire. */
export interface PlanStep {
  /** The state in which the action is taken. */
  readonly state: State;
  readonly action: string;
  /** What differs in the next step's state. Empty in the last. */
  readonly changes: readonly Change[];
  /** Of this action and its result together. */
  readonly probability: number;
}

/** What `intentions.how` returns. */
export interface HowAnswer extends Evidence {
  readonly desire: string;
  /** The probability of fulfilling it by any path. */
  readonly intention: number;
  /** The most probable path that fulfils it in time. Empty if there is none. */
  readonly steps: readonly PlanStep[];
  /** Of exactly that path. */
  readonly probability: number;
  readonly text: string;
}

/** What an action does to one intention. */
export interface Effect {
  readonly desire: string;
  readonly before: number;
  /** The intention given the action, with the same deadline. Fulfilment counts as 1. */
  readonly after: number;
  /** The probability that the action itself fulfils the desire. */
  readonly fulfils: number;
  /** The probability that the intention does not fall, and its mean rise in that case. */
  readonly gainProbability: number;
  readonly meanGain: number | null;
}

/** What `intentions.why` returns. */
export interface WhyAnswer extends Evidence {
  readonly action: string;
  /** The soonest desire that the action serves, or null. */
  readonly purpose: string | null;
  /** On each intention that is attributed before or after it, the soonest first. */
  readonly effects: readonly Effect[];
  readonly text: string;
}

/** One moment of an agent's episode. */
export interface SequenceStep {
  /** Whole. It may have variables and values that the graph lacks. */
  readonly state: StateInput;
  /** None in the final state. */
  readonly action?: ActionInput | null | undefined;
}

/** Steps in a row in which one intention is attributed, or none is. */
export interface Stretch {
  /**
   * - `fulfilled`: before the deadline of its last step;
   * - `unfulfilled`: it was dropped, and that deadline passed;
   * - `stalled`: it lasted more than two deadlines, however it ended;
   * - `unfinished`: the episode ended before that deadline;
   * - `unintentional`: five steps or more with nothing attributed.
   */
  readonly kind: "fulfilled" | "unfulfilled" | "stalled" | "unfinished" | "unintentional";
  /** Null if it is unintentional. */
  readonly desire: string | null;
  readonly first: number;
  readonly last: number;
}

/** What `intentions.timeline` returns. */
export interface Timeline {
  /** For each desire: its intention at each step, and the steps whose action fulfilled it. */
  readonly tracks: readonly {
    readonly desire: string;
    readonly values: readonly number[];
    readonly fulfilled: readonly number[];
  }[];
  /** In the order in which they end. */
  readonly stretches: readonly Stretch[];
  /** The steps in which the nearest states stood in. */
  readonly unseen: readonly number[];
  readonly text: string;
}

/** Episodes to check against: fresh ones to play (by default 200), games, or your own sequences. */
export type CalibrationSource<Run, Seat, Game> =
  | (Run & Seat)
  | ({ readonly games: readonly Game[] } & Seat)
  | {
      readonly sequences: readonly (readonly SequenceStep[])[];
      /** True if they came to an end of their own, so that their last steps can be judged. */
      readonly terminated?: boolean | undefined;
    };

/** Predictions against what happened. The figures are null without predictions. */
export interface CalibrationScore {
  /** There is one prediction for each desire and step. */
  readonly count: number;
  /** The mean stated probability, and the share that came true. */
  readonly stated: number | null;
  readonly observed: number | null;
  /** The expected calibration error: the bins' gaps between the two, weighted by their counts. */
  readonly error: number | null;
  /** By tenth of stated probability, without the empty ones. */
  readonly bins: readonly {
    readonly count: number;
    readonly stated: number;
    readonly observed: number;
  }[];
}

/** What `intentions.calibrate` returns. */
export interface Calibration {
  readonly all: CalibrationScore;
  /** The predictions at or above the commitment. */
  readonly attributed: CalibrationScore;
  readonly desires: readonly {
    readonly desire: string;
    readonly all: CalibrationScore;
    readonly attributed: CalibrationScore;
  }[];
  readonly sequences: number;
  /** Of the episodes played; null if they were given. */
  readonly seed: number | null;
  readonly text: string;
}
