// A situation is a state together with what a graph says about it.

import type {
  Neighbourhood,
  PolicyGraph,
  State,
  WhatAnswer,
  WhenAnswer,
  WhyNotAnswer,
} from "policygraph";
import type { ShownEnv } from "./shown-env.js";

/** All that the questions need. It names no environment, so it serves any graph. */
export interface Situation {
  /** Partial when the visitor asks about a box of the Summary. */
  readonly state: State;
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

interface Viewpoint<Observation> {
  readonly discretizer: { describe(observation: NoInfer<Observation>, player: number): State };
  readonly player: number;
  readonly graph: PolicyGraph | null;
}

/** The picture and the answer pool the same states, so their shares agree. */
export function situationOf<Observation>(
  viewpoint: Viewpoint<Observation>,
  observation: Observation,
  state = viewpoint.discretizer.describe(observation, viewpoint.player),
): ObservedSituation<Observation> {
  const { graph } = viewpoint;
  return {
    observation,
    state,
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
      : graph.whyNot(action, situation.state, { preferWellSupported: true });
  lastWhyNot.set(situation, answer);
  return answer;
}
