// In a graph without counts, every `count`, `decisions`, `low` and `high` is null.

import type { State } from "../base/vocabulary.js";

/** What `graph.describe` returns. */
export interface Description {
  /** For learned predicates, the tests on the state's path. */
  readonly state: State;
  /** A few words for a picture or a table. */
  readonly label: string;
  /** True if the label says only what mostly holds there. It then begins with `mostly: `. */
  readonly approximate: boolean;
  /** The exact conditions in words, without those that others imply. */
  readonly conditions: readonly string[];
}

/** How often one action was taken. */
export interface ActionShare {
  readonly action: string;
  readonly probability: number;
  readonly count: number | null;
  /**
   * The ends of a 95% Wilson interval. It takes steps to be independent, so it is too narrow where
   * the agent repeats itself within an episode, as people do.
   */
  readonly low: number | null;
  readonly high: number | null;
}

/** One variable that differs between two states. */
export interface Change {
  readonly variable: string;
  /** Null where the question left the variable open. */
  readonly from: string | null;
  readonly to: string;
}

/** The states whose counts stand in for one in which the agent was never seen to act. */
export interface Nearest {
  /** How many variables differ. */
  readonly distance: number;
  /** How many states are that near. All of them are pooled. */
  readonly stateCount: number;
  /** The busiest of them, ten at most. */
  readonly states: readonly { state: State; changes: readonly Change[]; count: number | null }[];
}

/** What an answer about a state rests on. */
export interface Evidence {
  /** The number of decisions behind the answer. */
  readonly decisions: number | null;
  /** True if the state was never seen, so that the nearest ones answer for it. */
  readonly substituted: boolean;
  readonly nearest: Nearest | null;
}

/** What `graph.what` returns. */
export interface WhatAnswer extends Evidence {
  /** Every action, the likeliest first. */
  readonly actions: readonly ActionShare[];
  /** True in a learned state that the agent never reached: the counts are what it chose when asked. */
  readonly asked?: boolean;
  readonly text: string;
}

/** Conditions under which the agent usually takes an action. */
export interface Rule {
  /**
   * A partial state, which every question takes. An empty one always holds. Neighbouring bins are
   * joined into one range, such as `0.2 or more`.
   */
  readonly conditions: State;
  /** Of the decisions that meet the conditions, the share that are the action. */
  readonly precision: number;
  /** Of the times the action was taken, the share that meet the conditions. */
  readonly recall: number;
  /** How often the action was taken under the conditions. */
  readonly count: number | null;
  /** How many decisions meet the conditions. */
  readonly decisions: number | null;
  /** The conditions in words. */
  readonly text: string;
  /** The same or, where learned tests are too long to read, `mostly: …`. */
  readonly label: string;
  readonly approximate: boolean;
}

/** One rule of a summary. Its counts are of all decisions that meet it, whatever other rules say. */
export interface SummaryRule extends Rule {
  readonly action: string;
  /** The agreement of a summary that ends with this rule. */
  readonly agreement: number;
  /** How much more that is than without it. */
  readonly adds: number;
}

/** What `graph.summary` returns. */
export interface PolicySummary {
  /** Where several apply, the last one counts. */
  readonly rules: readonly SummaryRule[];
  /** The usual action where no rule applies. Null if one always does. */
  readonly otherwise: Pick<SummaryRule, "action" | "precision" | "count" | "decisions"> | null;
  readonly decisions: number | null;
  /** The share of the graph's decisions that the summary matches. */
  readonly agreement: number;
  /** The same for the commonest action alone. */
  readonly baseline: number;
  /** The same for each state's usual action, which no rules can beat. */
  readonly ceiling: number;
  /** The end of the text: how far the rules go. */
  readonly conclusion: string;
  /** A line for each rule, one for the rest, and the conclusion. */
  readonly text: string;
}

/** What `graph.when` returns. */
export interface WhenAnswer {
  readonly action: string;
  /** How often the action was taken in all. */
  readonly count: number | null;
  readonly rules: readonly Rule[];
  /** Precision and recall of all the rules together. */
  readonly precision: number;
  readonly recall: number;
  /** The length of `states`. */
  readonly stateCount: number;
  /** Every state whose usual action this is, the busiest first. Built when first read. */
  readonly states: readonly State[];
  readonly text: string;
}

/** A state in which the action is the usual one. */
export interface Alternative {
  readonly changes: readonly Change[];
  readonly state: State;
  /** How often the action was taken there, and in how many decisions. */
  readonly count: number | null;
  readonly decisions: number | null;
  readonly probability: number;
}

/** What `graph.whyNot` returns. */
export interface WhyNotAnswer extends Evidence, ActionShare {
  /** The usual action in the state asked about. If it is the action, there are no alternatives. */
  readonly usual: string;
  /** Those with the fewest changes, the busiest first. */
  readonly alternatives: readonly Alternative[];
  /** Read from the counts. `testWhyNot` asks the agent itself. */
  readonly tested: false;
  readonly text: string;
}

/** A state that an action led to. */
export interface Successor {
  readonly state: State;
  /** Empty where the state stays as it is. */
  readonly changes: readonly Change[];
  readonly count: number | null;
  /** The probability of this action and this successor together. */
  readonly probability: number;
}

/** A state's commonest actions and where they led. */
export interface Neighbourhood extends Evidence {
  /**
   * With `pooled`, the state asked for, whose variables the successors have too. Otherwise the
   * busiest whole state that matches it or, if `substituted`, is nearest to it.
   */
  readonly state: State;
  /** The likeliest first, as are the successors of each. */
  readonly actions: readonly {
    action: string;
    probability: number;
    count: number | null;
    successors: readonly Successor[];
    /** The probability of this action with no successor on record. It counts towards `limit`, and is 0 past it. */
    unknownNext: number;
  }[];
  /** The share of the state's decisions that the successors listed and `unknownNext` account for. */
  readonly shown: number;
}

/** The first observation that was reduced to a state. */
export interface Example {
  readonly episode: number;
  readonly step: number;
  readonly player: number;
  /** Opaque to the graph. In a built-in environment, `env.reset({ state })` takes it. */
  readonly observation: string;
}
