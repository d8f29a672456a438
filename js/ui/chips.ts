import { html } from "lit/html.js";
import type { State, Vocabulary } from "policygraph";
import { type Position, salienceIn } from "policygraph/overcooked";
import { isOutOfReach, isTelling } from "./salience.js";
import type { KitchenSituation } from "./situation.js";
import { type Fact, factsOf } from "./words.js";

/** As many as always fit on two lines, so that the picture below them holds still. */
const FOLDED_LENGTH = 8;

/** A state's predicates in words, the most telling first. */
export class Chips {
  readonly #refresh: () => void;
  #expanded = false;
  /** A position, since the facts change under a resting pointer while a game plays. */
  #pointed: number | null = null;

  constructor(refresh: () => void) {
    this.#refresh = refresh;
  }

  /** The cell that the chip under the pointer or the focus speaks of, if there is one. */
  pointedCells(vocabulary: Vocabulary, { state, cells }: KitchenSituation): Position[] {
    const fact = this.#pointed === null ? null : this.#facts(vocabulary, state)[this.#pointed];
    const cell = fact && cells[fact.variable];
    return cell ? [cell] : [];
  }

  render(vocabulary: Vocabulary, state: State, foldedLength = FOLDED_LENGTH) {
    const expanded = this.#expanded;
    const facts = this.#facts(vocabulary, state).slice(0, expanded ? undefined : foldedLength);
    const folded = Object.keys(state).length - facts.length;
    const toggle = () => {
      this.#expanded = !expanded;
      this.#refresh();
    };
    return html`<ul class="chips" aria-label="The current state">
      ${facts.map((fact, index) => this.#chip(vocabulary, fact, index))}
      <li ?hidden=${!expanded && folded === 0}>
        <button type="button" class="link" aria-expanded=${expanded} @click=${toggle}>
          ${expanded ? "fewer" : `+${folded} more`}
        </button>
      </li>
    </ul>`;
  }

  #chip(vocabulary: Vocabulary, fact: Fact, index: number) {
    const { variable, value, label } = fact;
    const point = (pointed: number | null) => () => {
      this.#pointed = pointed;
      this.#refresh();
    };
    return html`<li>
      <button
        type="button"
        class=${isTelling(vocabulary, fact) ? "chip telling" : "chip"}
        title="${variable} = ${value}"
        @pointerenter=${point(index)}
        @pointerleave=${point(null)}
        @click=${point(index)}
        @focus=${point(index)}
        @blur=${point(null)}
      >${label}</button>
    </li>`;
  }

  #facts(vocabulary: Vocabulary, state: State): Fact[] {
    const salience = salienceIn(vocabulary);
    return factsOf(vocabulary, state)
      .filter((fact) => this.#expanded || !isOutOfReach(vocabulary, fact))
      .sort((a, b) => salience(b.variable, b.value) - salience(a.variable, a.value));
  }
}
