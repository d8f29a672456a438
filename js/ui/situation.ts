// A situation is a state together with what a graph says about it.

import type {
  Neighbourhood,
  PolicyGraph,
  State,
  WhatAnswer,
  WhenAnswer,
  WhyNotAnswer,
} from "policygraph";
import type { Discretizer, Kitchen, KitchenState, Position } from "policygraph/overcooked";

/** All that the questions need. It names no kitchen, so it serves any graph. */
export interface Situation {
  /** Partial when the visitor asks about a box of the Summary. */
  readonly state: State;
  /** Null until the graph is fitted, as are the two below. */
  readonly graph: PolicyGraph | null;
  readonly what: WhatAnswer | null;
  readonly neighbourhood: Neighbourhood | null;
}

/** One kitchen as a cook's graph sees it. */
export interface KitchenSituation extends Situation {
  readonly kitchenState: KitchenState;
  /** The cell that each predicate speaks of. */
  readonly cells: Readonly<Record<string, Position | undefined>>;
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

/** The picture and the answer pool the same states, so their shares agree. */
function situationOf(graph: PolicyGraph | null, state: State): Situation {
  return {
    state,
    graph,
    what: graph?.what(state) ?? null,
    neighbourhood: graph?.neighbourhood(state, { pooled: true }) ?? null,
  };
}

export function kitchenSituationOf(
  viewpoint: Viewpoint,
  kitchenState: KitchenState,
  asked?: State,
): KitchenSituation {
  const { discretizer, player, graph } = viewpoint;
  return {
    ...situationOf(graph, asked ?? discretizer.describe(kitchenState, player)),
    kitchenState,
    cells: discretizer.locate(kitchenState, player),
  };
}

/** A state of the kitchen in which the graph's state really occurred. Resets the kitchen. */
export function exampleOf(
  graph: PolicyGraph | null,
  kitchen: Kitchen,
  state: State,
): KitchenState | null {
  const example = graph?.example(state);
  if (!example) return null;
  const kitchenState = kitchen.reset({ state: example.observation });
  kitchen.reset();
  return kitchenState;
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

export function whyNotAt(situation: Situation, graph: PolicyGraph, action: string): WhyNotAnswer {
  const last = lastWhyNot.get(situation);
  const answer =
    last?.action === action
      ? last
      : graph.whyNot(action, situation.state, { preferWellSupported: true });
  lastWhyNot.set(situation, answer);
  return answer;
}
