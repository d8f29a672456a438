import { html, nothing } from "lit/html.js";
import type { State, Vocabulary } from "../../base/vocabulary.js";
import { valueLabel } from "../../canvas/words.js";
import type { Session } from "../session.js";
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

interface ChipsContext {
  /** The word before the chips. */
  readonly lead?: string;
  /** The state that the visitor came from. */
  readonly before?: State | undefined;
}

/** A state's predicates in words, the most telling first. */
export class Chips {
  readonly #session: Session;
  readonly #vocabulary: Vocabulary;
  readonly #options: ChipsOptions;
  #expanded = false;
  /** A position, since the facts change under a resting pointer while a game plays. */
  #pointed: number | null = null;

  constructor(session: Session, vocabulary: Vocabulary, options: ChipsOptions) {
    this.#session = session;
    this.#vocabulary = vocabulary;
    this.#options = options;
  }

  /** The variable whose chip is pointed at or focused. */
  pointedIn(state: State): string | undefined {
    return this.#pointed === null ? undefined : this.#facts(state)[this.#pointed]?.variable;
  }

  /** What has changed since `before` is marked, and never folded away. */
  template(state: State, { lead = "Here:", before = {} }: ChipsContext) {
    const facts = this.#facts(state).map((fact, index) => {
      const former = Object.hasOwn(before, fact.variable) ? before[fact.variable] : undefined;
      const changed = former !== undefined && former !== fact.value;
      return {
        ...fact,
        index,
        was: changed ? valueLabel(this.#vocabulary, fact.variable, former) : null,
      };
    });
    const kept = facts.filter(({ index, was }) => index < FOLDED_LENGTH || was !== null);
    // A chip takes no more room than the link that would unfold it.
    const folded = facts.length - kept.length > 1 ? facts.length - kept.length : 0;
    const shown = this.#expanded || folded === 0 ? facts : kept;
    const toggle = () => {
      this.#expanded = !this.#expanded;
      this.#session.redraw();
    };
    return html`<div class="chips" role="group" aria-label="The current state">
      <b>${lead}</b>
      ${shown.map((fact) => this.#chip(fact, fact.index, fact.was))}
      ${
        folded === 0
          ? nothing
          : html`<button type="button" class="link" aria-expanded=${this.#expanded} @click=${toggle}>
              ${this.#expanded ? "fewer" : `+${folded} more`}
            </button>`
      }
    </div>`;
  }

  #chip({ variable, value, label, rank }: Fact, index: number, was: string | null) {
    const kind = `chip${rank >= TELLING ? " telling" : ""}${was === null ? "" : " changed"}`;
    const title = `${variable} = ${value}${was === null ? "" : `, changed from “${was}”`}`;
    if (!this.#options.pointable) return html`<span class=${kind} title=${title}>${label}</span>`;
    const point = (pointed: number | null) => () => {
      this.#pointed = pointed;
      this.#session.redraw();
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
