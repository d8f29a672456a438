import type { WorkOptions } from "../../base/monitor.js";
import type { ActionOrPair, State } from "../../base/vocabulary.js";
import type { BuiltInEnv } from "../../run/environment.js";
import type { Environment, LiveRunOptions } from "../../run/live/types.js";
import type { AnyState, BuiltInRun } from "../../run/options.js";
import type { PolicyGraph } from "../graph.js";
import type { Returns } from "../play.js";

/** A value for each column. Null is missing. */
export type Row = Readonly<Record<string, number | string | boolean | null>>;

/**
 * What failure is. A condition may read `return`, `steps`, `last_reward`, `terminated`, `truncated`,
 * an outcome such as `success`, and the last value of any column. With `stalledFor`, a failure is a
 * stretch of that many steps without progress, and stretches are counted in place of episodes.
 */
export type Failure = string | { readonly stalledFor: number };

/** A meaning of failure that suits these episodes. */
export interface SuggestedFailure {
  readonly failure: Failure;
  /** `A crash` */
  readonly label: string;
}

/** One row of `episodes.list()`. */
export interface EpisodeSummary {
  /** Its position in the list, by which every answer refers to it. */
  readonly index: number;
  /** What the log calls it, or its number among a seed's episodes. */
  readonly id: string;
  /** Whose part it is, where several agents were watched. */
  readonly agent: string | null;
  readonly steps: number;
  /** Null if the log has no rewards. */
  readonly return: number | null;
  readonly lastReward: number | null;
  readonly terminated: boolean;
  readonly truncated: boolean;
  /** What the log says of the whole episode, such as `success`. */
  readonly outcomes: Row;
  /** Null unless a failure was given. */
  readonly failed: boolean | null;
}

/** One step. The last has no action if it only shows how the episode ended. */
export interface EpisodeStep {
  readonly observation: Row;
  readonly action: string | null;
  readonly reward: number | null;
  /** Its state in the graph that was given. Null without one, or if that lacks one of its values. */
  readonly state: State | null;
}

/** A step of an episode. */
export interface Moment {
  readonly index: number;
  readonly step: number;
}

/** An episode in which a state occurs, with the first step at which it does. */
export interface Occurrence extends Moment {
  readonly count: number;
}

/** Whose states a question speaks of. */
export interface InGraph {
  readonly graph: PolicyGraph;
}

/** What `episodes.find` takes. */
export interface FindOptions extends InGraph {
  /** Counts only the steps with this action. */
  readonly action?: ActionOrPair | undefined;
}

/** How many of some episodes failed. */
export interface FailureCount {
  readonly failures: number;
  readonly episodes: number;
}

/** How the episodes that pass through a state end. */
export interface StateRisk extends FailureCount {
  readonly state: State;
}

/** A figure with its 95% interval, by episode. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

/** A test of one column. A missing number passes none. */
export type ColumnTest = { readonly variable: string } & (
  | { readonly atLeast: number; readonly absolute: boolean }
  | { readonly below: number; readonly absolute: boolean }
  | { readonly is: string | boolean }
  | { readonly isNot: string | boolean }
);

/** A short rule that goes with failing. */
export interface Cause {
  /** How the episode starts, what the agent chooses in some situation, or where it gets to. */
  readonly kind: "start" | "choice" | "situation";
  /** The columns that `conditions` read. */
  readonly variables: readonly string[];
  readonly conditions: readonly ColumnTest[];
  /** For a choice: the actions that go with failing, the commonest first. Otherwise empty. */
  readonly actions: readonly string[];
  /** For a choice: what the others mostly do there. Null if it is about repeating the last action. */
  readonly instead: string | null;
  /** For each variable, its usual value where the conditions do not hold. */
  readonly usual: Row;
  /** Other columns that pick out nearly the same episodes, so that the counts cannot tell them apart. */
  readonly alike: readonly string[];
  readonly with: FailureCount;
  readonly without: FailureCount;
  /**
   * Null, unless nearly every episode meets the rule sooner or later. `with` then counts those that
   * do within so many steps, or for a choice within so many chances to make it.
   */
  readonly within: number | null;
  /** The share that fails with it, less the share that fails without. */
  readonly difference: Estimate;
  /** The median number of steps from the cause to the end of a failure. */
  readonly leadTime: number;
  /** The failures that it accounts for: where it first shows, and the step at which each ends. */
  readonly cases: readonly (Moment & { readonly end: number })[];
  /** False if it was only read from the episodes. */
  readonly tested: boolean;
  readonly replay: CauseReplay | null;
  readonly text: string;
}

/** What came of playing failures again with a cause removed. */
export interface CauseReplay {
  /** How many were played again. */
  readonly episodes: number;
  /** How many of them fail with nothing changed, and with the cause removed. */
  readonly failuresBefore: number;
  readonly failuresAfter: number;
  /** How many fail before, and not after. */
  readonly rescued: number;
  /** Whether the change rescues more than chance would. */
  readonly confirmed: boolean;
  /** The variable that was set, which may be one of `alike`, with its value. Empty for a choice. */
  readonly changed: Row;
  /** If confirmed in a built-in environment: one that was rescued, from the moment of the cause on. */
  readonly example: { readonly before: readonly Frame[]; readonly after: readonly Frame[] } | null;
  readonly text: string;
}

/** A state of a built-in environment, as its picture takes it, and what each player did there. */
export interface Frame<EnvState = unknown> {
  readonly state: EnvState;
  /** Null in the last. */
  readonly actions: readonly number[] | null;
  /** The return so far. */
  readonly score: number;
}

/** What `episodes.whyFail` returns. */
export interface WhyFailAnswer extends FailureCount {
  /** The one that was given, or else the first that `suggestFailures` gives. */
  readonly failure: Failure;
  /**
   * Best first, and empty if nothing stands out. Each is about the episodes that earlier ones leave.
   * For a stall each is about all the stretches.
   */
  readonly causes: readonly Cause[];
  readonly text: string;
}

/** What `episodes.whyFail` takes. */
export interface WhyFailOptions extends WorkOptions {
  /** Fixes the shuffles and the replays. Default 0. */
  readonly seed?: number | undefined;
  /** With `agents`, it tests a log's causes. Its features must be the log's columns. */
  readonly env?: BuiltInEnv | Environment<unknown> | undefined;
  /** Recorded episodes remember their own. */
  readonly agents?: BuiltInRun<AnyState>["agents"] | LiveRunOptions<AnyState>["agents"] | undefined;
  /** False leaves the causes untested. Default true. */
  readonly test?: boolean | undefined;
}

/** One way in which two sets of episodes differ. Pairs are for the first set, then the second. */
export interface Difference {
  readonly variables: readonly string[];
  /** None means everywhere. */
  readonly conditions: readonly ColumnTest[];
  /** The share of its steps that each spends there. */
  readonly time: readonly [Estimate, Estimate];
  /** A real step of each, to show side by side. */
  readonly examples: readonly [Moment, Moment];
  readonly text: string;
}

/** Where the two choose differently. */
export interface ActionDifference extends Difference {
  /** The action that each takes more than the other there, with the share that both give it. */
  readonly actions: readonly [ActionShares, ActionShares];
  /** True if both agents were asked about the same states, and not only watched. */
  readonly tested: boolean;
}

/** How often each of the two takes an action. */
export interface ActionShares {
  readonly action: string;
  readonly shares: readonly [Estimate, Estimate];
}

/** What `episodes.differences` returns. Lists are best first, and empty if nothing stands out. */
export interface DifferencesAnswer {
  /** In the same situation they choose differently. */
  readonly acts: readonly ActionDifference[];
  /** They spend their time in different situations. */
  readonly goes: readonly Difference[];
  /** The share of their time that they spend in the same situations, from 0 to 1. */
  readonly overlap: number;
  /** Null unless both have rewards. The difference is the first's less the second's. */
  readonly returns: {
    readonly each: readonly [Returns, Returns];
    readonly difference: Estimate;
  } | null;
  readonly text: string;
}

/** What `episodes.differences` takes. */
export interface DifferencesOptions extends WorkOptions {
  /** What the sentences call the two. Default `the first` and `the second`. */
  readonly names?: readonly [string, string] | undefined;
  /** Fixes the shuffles and the agents' draws. Default 0. */
  readonly seed?: number | undefined;
  /** False leaves the agents unasked. Default true. */
  readonly test?: boolean | undefined;
}
