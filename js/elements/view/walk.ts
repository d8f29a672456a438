import type { Neighbourhood } from "../../answers.js";
import type { PolicyGraph } from "../../graph.js";
import type { State, StateInput } from "../../vocabulary.js";

export interface Place {
  /** What the questions are about. */
  readonly asked: StateInput;
  /** What the chips show. */
  readonly state: State;
  readonly neighbourhood: Neighbourhood;
}

/** The states that a visitor has been through. */
export class Walk {
  readonly #graph: PolicyGraph;
  readonly #earlier: Place[] = [];
  #place: Place;

  constructor(graph: PolicyGraph, start: StateInput) {
    this.#graph = graph;
    this.#place = this.#find(start);
  }

  get place(): Place {
    return this.#place;
  }

  /** The oldest first. */
  get trail(): State[] {
    return this.#earlier.map(({ state }) => state);
  }

  goTo(state: State): void {
    const next = this.#find(state);
    if (JSON.stringify(next.state) === JSON.stringify(this.#place.state)) return;
    this.#earlier.push(this.#place);
    this.#place = next;
  }

  back(): void {
    this.#place = this.#earlier.pop() ?? this.#place;
  }

  /** A partial state means its busiest match. An unseen one is kept, so that answers say so. */
  #find(wanted: StateInput): Place {
    const neighbourhood = this.#graph.neighbourhood(wanted);
    const asked = neighbourhood.substituted ? wanted : neighbourhood.state;
    const state = typeof asked === "string" ? neighbourhood.state : (asked as State);
    return { asked, state, neighbourhood };
  }
}
