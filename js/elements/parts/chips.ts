import { html, nothing } from "lit/html.js";
import type { State, Vocabulary } from "../../vocabulary.js";
import type { Stage } from "../stage.js";
import { type Salience, TELLING } from "./salience.js";

/** As many as fit on two lines of a narrow column, or near enough. */
const FOLDED_LENGTH = 4;

interface Fact {
  readonly variable: string;
  readonly value: string;
  readonly label: string;
  readonly rank: number;
}

export interface ChipsOptions {
  readonly salience: Salience;
  /** Whether pointing at a chip does anything. */
  readonly pointable: boolean;
}

/** A state's predicates in words, the most telling first. */
export class Chips {
  readonly #stage: Stage;
  readonly #vocabulary: Vocabulary;
  readonly #options: ChipsOptions;
  #expanded = false;
  /** A position, since the facts change under a resting pointer while a game plays. */
  #pointed: number | null = null;

  constructor(stage: Stage, vocabulary: Vocabulary, options: ChipsOptions) {
    this.#stage = stage;
    this.#vocabulary = vocabulary;
    this.#options = options;
  }

  /** The variable whose chip is pointed at or focused. */
  pointedIn(state: State): string | undefined {
    return this.#pointed === null ? undefined : this.#facts(state)[this.#pointed]?.variable;
  }

  template(state: State, lead = "Here:") {
    const facts = this.#facts(state);
    // A chip takes no more room than the link that would unfold it.
    const folded = facts.length > FOLDED_LENGTH + 1 ? facts.length - FOLDED_LENGTH : 0;
    const shown = this.#expanded ? facts : facts.slice(0, facts.length - folded);
    const toggle = () => {
      this.#expanded = !this.#expanded;
      this.#stage.redraw();
    };
    return html`<div class="chips" role="group" aria-label="The current state">
      <b>${lead}</b>
      ${shown.map((fact, index) => this.#chip(fact, index))}
      ${
        folded === 0
          ? nothing
          : html`<button type="button" class="link" aria-expanded=${this.#expanded} @click=${toggle}>
              ${this.#expanded ? "fewer" : `+${folded} more`}
            </button>`
      }
    </div>`;
  }

  #chip({ variable, value, label, rank }: Fact, index: number) {
    const [kind, title] = [rank >= TELLING ? "chip telling" : "chip", `${variable} = ${value}`];
    if (!this.#options.pointable) return html`<span class=${kind} title=${title}>${label}</span>`;
    const point = (pointed: number | null) => () => {
      this.#pointed = pointed;
      this.#stage.redraw();
    };
    return html`<button
      type="button"
      class=${kind}
      title=${title}
      @pointerenter=${point(index)}
      @pointerleave=${point(null)}
      @click=${point(index)}
      @focus=${point(index)}
      @blur=${point(null)}
    >${label}</button>`;
  }

  #facts(state: State): Fact[] {
    return this.#vocabulary.variables
      .flatMap(({ name: variable, values }) => {
        const found = values.find(({ name }) => name === state[variable]);
        if (!found) return [];
        const { name: value, label } = found;
        return [{ variable, value, label, rank: this.#options.salience(variable, value) }];
      })
      .sort((a, b) => b.rank - a.rank);
  }
}
