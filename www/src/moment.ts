// A state, and what a graph says about it.

import type {
  Neighbourhood,
  PolicyGraph,
  State,
  WhatAnswer,
  WhenAnswer,
  WhyNotAnswer,
} from "policygraph";
import type { Discretizer, KitchenState, Position } from "policygraph/overcooked";

/** An alternative in which the action was taken less often than this may be chance. */
const WELL_SUPPORTED = 10;

/** All that the questions need, which a graph without a kitchen has too. */
export interface Situation {
  /** Partial when the visitor asks about a box of the Summary. */
  readonly state: State;
  /** Null until the graph is fitted, as are the two below. */
  readonly graph: PolicyGraph | null;
  readonly what: WhatAnswer | null;
  readonly neighbourhood: Neighbourhood | null;
}

/** One kitchen as a cook's graph sees it. */
export interface Moment extends Situation {
  readonly kitchenState: KitchenState;
  /** The cell that each predicate speaks of. */
  readonly places: Readonly<Record<string, Position | undefined>>;
}

/** A state that the visitor asks about, with a kitchen that is shown in the game's place. */
export interface Example {
  readonly state: State;
  readonly kitchenState: KitchenState;
}

interface Viewpoint {
  readonly discretizer: Discretizer;
  readonly player: number;
  readonly graph: PolicyGraph | null;
}

export function momentOf(viewpoint: Viewpoint, kitchenState: KitchenState, asked?: State): Moment {
  const { discretizer, player, graph } = viewpoint;
  const state = asked ?? discretizer.describe(kitchenState, player);
  return {
    kitchenState,
    state,
    places: discretizer.locate(kitchenState, player),
    graph,
    what: graph?.what(state) ?? null,
    neighbourhood: graph?.neighbourhood(state) ?? null,
  };
}

// Both the answer and the graph's picture need these at every render, and they take a while.
const lastWhen = new WeakMap<PolicyGraph, WhenAnswer>();
const lastWhyNot = new WeakMap<Situation, WhyNotAnswer>();

export function whenIn(graph: PolicyGraph, action: string): WhenAnswer {
  const last = lastWhen.get(graph);
  const answer = last?.action === action ? last : graph.when(action);
  lastWhen.set(graph, answer);
  return answer;
}

/** Offers thinly supported alternatives only where there are no others. */
export function whyNotAt(moment: Situation, graph: PolicyGraph, action: string): WhyNotAnswer {
  let answer = lastWhyNot.get(moment);
  if (answer?.action === action) return answer;
  answer = graph.whyNot(action, moment.state, { minCount: WELL_SUPPORTED });
  if (answer.alternatives.length === 0) answer = graph.whyNot(action, moment.state);
  lastWhyNot.set(moment, answer);
  return answer;
}
