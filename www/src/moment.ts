import type { Neighbourhood, PolicyGraph, State, WhatAnswer, WhyNotAnswer } from "policygraph";
import type { KitchenState, Position } from "policygraph/overcooked";
import type { Study } from "./study.js";

/** As many as the Here view has rows. */
const SUCCESSOR_LIMIT = 6;
/** An alternative in which the action was taken less often than this may be chance. */
const WELL_SUPPORTED = 10;

/** One kitchen as the watched cook's graph sees it. */
export interface Moment {
  readonly kitchenState: KitchenState;
  /** Partial when the visitor asks about a box of the Summary. */
  readonly state: State;
  /** The cell that each predicate speaks of. */
  readonly places: Readonly<Record<string, Position | undefined>>;
  /** Null until the graph is fitted, as are the two below. */
  readonly graph: PolicyGraph | null;
  readonly what: WhatAnswer | null;
  readonly neighbourhood: Neighbourhood | null;
}

export function momentOf(study: Study, kitchenState: KitchenState, asked?: State): Moment {
  const { discretizer, player, graph } = study;
  const state = asked ?? discretizer.describe(kitchenState, player);
  return {
    kitchenState,
    state,
    places: discretizer.locate(kitchenState, player),
    graph,
    what: graph?.what(state) ?? null,
    neighbourhood: graph?.neighbourhood(state, { limit: SUCCESSOR_LIMIT }) ?? null,
  };
}

/** All that the questions need, which a graph without a kitchen has too. */
export type Situation = Pick<Moment, "graph" | "what" | "state" | "neighbourhood">;

/** Both the answer and the graph's picture need it, at every render. */
const lastWhyNot = new WeakMap<Situation, WhyNotAnswer>();

/** Offers thinly supported alternatives only where there are no others. */
export function whyNotAt(moment: Situation, graph: PolicyGraph, action: string): WhyNotAnswer {
  let answer = lastWhyNot.get(moment);
  if (answer?.action === action) return answer;
  answer = graph.whyNot(action, moment.state, { minCount: WELL_SUPPORTED });
  if (answer.alternatives.length === 0) answer = graph.whyNot(action, moment.state);
  lastWhyNot.set(moment, answer);
  return answer;
}
