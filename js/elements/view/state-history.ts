import type { State, StateInput } from "../../base/vocabulary.js";
import type { Neighbourhood } from "../../core/answers.js";
import type { PolicyGraph } from "../../core/graph.js";

/** The states that a visitor has been through, whole or partial. */
export class StateHistory {
  readonly #graph: PolicyGraph;
  readonly #earlier: Neighbourhood[] = [];
  #current: Neighbourhood;

  /** A partial start means its busiest match. An unseen one is kept, so that answers say so. */
  constructor(graph: PolicyGraph, start: StateInput) {
    const busiest = graph.neighbourhood(start);
    this.#graph = graph;
    this.#current = graph.neighbourhood(busiest.substituted ? start : busiest.state, {
      pooled: true,
    });
  }

  /** The current state's neighbourhood, pooled as the answers about that state are. */
  get current(): Neighbourhood {
    return this.#current;
  }

  /** The oldest first. */
  get trail(): State[] {
    return this.#earlier.map(({ state }) => state);
  }

  goTo(state: State): void {
    const next = this.#graph.neighbourhood(state, { pooled: true });
    if (JSON.stringify(next.state) === JSON.stringify(this.#current.state)) return;
    this.#earlier.push(this.#current);
    this.#current = next;
  }

  back(): void {
    this.#current = this.#earlier.pop() ?? this.#current;
  }
}
