import type { State, StateInput } from "../../base/vocabulary.js";
import type { Neighbourhood } from "../../core/answers.js";
import type { PolicyGraph } from "../../core/graph.js";

/** The states that a visitor has been through, whole or partial. */
export class Walk {
  readonly #graph: PolicyGraph;
  readonly #earlier: Neighbourhood[] = [];
  #place: Neighbourhood;

  /** A partial start means its busiest match. An unseen one is kept, so that answers say so. */
  constructor(graph: PolicyGraph, start: StateInput) {
    const busiest = graph.neighbourhood(start);
    this.#graph = graph;
    this.#place = graph.neighbourhood(busiest.substituted ? start : busiest.state, {
      pooled: true,
    });
  }

  /** Pooled as the answers about its `state` are. */
  get place(): Neighbourhood {
    return this.#place;
  }

  /** The oldest first. */
  get trail(): State[] {
    return this.#earlier.map(({ state }) => state);
  }

  goTo(state: State): void {
    const next = this.#graph.neighbourhood(state, { pooled: true });
    if (JSON.stringify(next.state) === JSON.stringify(this.#place.state)) return;
    this.#earlier.push(this.#place);
    this.#place = next;
  }

  back(): void {
    this.#place = this.#earlier.pop() ?? this.#place;
  }
}
