// A situation is a state together with what a graph says about it.

import type {
  Neighbourhood,
  PolicyGraph,
  State,
  StateInput,
  WhatAnswer,
  WhenAnswer,
  WhyNotAnswer,
} from "policygraph";
import type { ShownEnv } from "./shown-env.js";

/** All that the questions need. It names no environment, so it serves any graph. */
export interface Situation {
  /** Partial when the visitor asks about a box of the Summary. */
  readonly state: State;
  /** The observation that gave a learned or defined state. "Why not" answers in its values. */
  readonly columns?: StateInput | undefined;
  /** Null until the graph is fitted, as are the two below. */
  readonly graph: PolicyGraph | null;
  readonly what: WhatAnswer | null;
  readonly neighbourhood: Neighbourhood | null;
}

/** One state of an environment, as a player's graph sees it. */
export interface ObservedSituation<Observation = unknown> extends Situation {
  readonly observation: Observation;
}

/** A state that the visitor asks about, with an observation that is shown in the episode's place. */
export interface Example<Observation = unknown> {
  readonly state: State;
  readonly observation: Observation;
}

export interface Viewpoint<Observation = unknown> {
  /** Found predicates need none. */
  readonly discretizer:
    | { describe(observation: NoInfer<Observation>, player: number): State }
    | undefined;
  /** Only learned and defined predicates need it. */
  readonly shown?: Pick<ShownEnv<NoInfer<Observation>>, "columnsOf">;
  readonly player: number;
  readonly graph: PolicyGraph | null;
}

/** An observation's state, which is empty until found predicates have been learned. */
export function stateOf<Observation>(
  { discretizer, shown, player, graph }: Viewpoint<Observation>,
  observation: Observation,
): Pick<Situation, "state" | "columns"> {
  if (!shown || !graph?.vocabulary.columns) {
    return { state: discretizer?.describe(observation, player) ?? {} };
  }
  const columns = shown.columnsOf(observation, player, graph.vocabulary);
  return { state: graph.describe(columns).state, columns };
}

/** The picture and the answer pool the same states, so their shares agree. */
export function situationOf<Observation>(
  viewpoint: Viewpoint<Observation>,
  observation: Observation,
  asked?: State,
): ObservedSituation<Observation> {
  const { graph } = viewpoint;
  const seen = stateOf(viewpoint, observation);
  const isPartial = asked && Object.keys(seen.state).some((name) => !Object.hasOwn(asked, name));
  const state = asked ?? seen.state;
  return {
    observation,
    state,
    columns: isPartial ? undefined : seen.columns,
    graph,
    what: graph?.what(state) ?? null,
    neighbourhood: graph?.neighbourhood(state, { pooled: true }) ?? null,
  };
}

/** An observation in which the graph's state really occurred. */
export function exampleOf<Observation>(
  graph: PolicyGraph | null,
  shown: ShownEnv<Observation>,
  state: State,
): Example<Observation> | null {
  const example = graph?.example(state);
  return example ? { state, observation: shown.readState(example.observation) } : null;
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
      : graph.whyNot(action, situation.columns ?? situation.state, { preferWellSupported: true });
  lastWhyNot.set(situation, answer);
  return answer;
}
