import type { PolicyGraph, State } from "policygraph";
import type { Situation } from "../moment.js";
import type { Asking } from "../parts/questions.js";
import type { DataSettings } from "./settings.js";

/** One graph and one of its states, with the answers that each render needs. */
export class Inquiry implements Situation {
  readonly graph: PolicyGraph;
  readonly state: State;
  readonly what: NonNullable<Situation["what"]>;
  readonly neighbourhood: NonNullable<Situation["neighbourhood"]>;
  readonly #wanted: State | null;

  /** What the graph lacks of the wanted state, as after a cut has moved, is filled from its busiest match. */
  constructor(graph: PolicyGraph, wanted: State | null) {
    const terms = Object.entries(wanted ?? {});
    const kept = terms.filter(([variable, value]) =>
      graph.vocabulary.variables.some(
        ({ name, values }) => name === variable && values.some((known) => known.name === value),
      ),
    );
    const state = Object.fromEntries(kept);
    this.graph = graph;
    this.neighbourhood = graph.neighbourhood(state);
    this.state = wanted && kept.length === terms.length ? state : this.neighbourhood.state;
    this.what = graph.what(this.state);
    this.#wanted = wanted;
  }

  isOf(graph: PolicyGraph, wanted: State | null): boolean {
    return this.graph === graph && this.#wanted === wanted;
  }

  /** Unless others are chosen, "when" asks about the usual action here, and "why not" the next. */
  asking({ ask, when, whyNot }: DataSettings): Asking {
    const ranked = this.what.actions.map(({ action }) => action);
    const [usual = "", next = usual] = ranked;
    const known = (action: string | null) => ranked.find((name) => name === action);
    return { ask, when: known(when) ?? usual, whyNot: known(whyNot) ?? next };
  }
}
