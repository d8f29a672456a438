import type { Neighbourhood, PolicyGraph, State, WhatAnswer } from "policygraph";
import type { KitchenState, Position } from "policygraph/overcooked";
import type { Study } from "./study.js";

/** As many as the Here view has rows. */
const SUCCESSOR_LIMIT = 6;

/** One kitchen as the watched cook's graph sees it. */
export interface Moment {
  readonly kitchenState: KitchenState;
  readonly state: State;
  /** The cell that each predicate speaks of. */
  readonly places: Readonly<Record<string, Position | undefined>>;
  /** Null until the graph is fitted, as are the two below. */
  readonly graph: PolicyGraph | null;
  readonly what: WhatAnswer | null;
  readonly neighbourhood: Neighbourhood | null;
}

export function momentOf(study: Study, kitchenState: KitchenState): Moment {
  const { discretizer, player, graph } = study;
  const state = discretizer.describe(kitchenState, player);
  return {
    kitchenState,
    state,
    places: discretizer.locate(kitchenState, player),
    graph,
    what: graph?.what(state) ?? null,
    neighbourhood: graph?.neighbourhood(state, { limit: SUCCESSOR_LIMIT }) ?? null,
  };
}
