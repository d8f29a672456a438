import { html } from "lit/html.js";
import type { PolicyGraph, State, Vocabulary } from "policygraph";
import { type Fact, factsOf, OUT_OF_REACH, TELLING } from "./salience.js";
import type { EnvDiscretizer, ShownEnv } from "./shown-env.js";
import type { ObservedSituation } from "./situation.js";
import { isTree } from "./view-choices.js";

export interface ChipsOptions {
  /** How many are shown until the visitor asks for more. The default fits the site's two lines. */
  readonly limit?: number | undefined;
  /** The word before the chips. */
  readonly lead?: string;
  /** The state that the visitor came from. What has changed since is marked, and always shown. */
  readonly before?: State | undefined;
  /** False where there is no picture in which to highlight what a chip speaks of. */
  readonly pointable?: boolean;
  /** For a learned state's short label. */
  readonly graph?: PolicyGraph | null;
}

/** A state's predicates in words, the most salient first. */
export class Chips {
  readonly #refresh: () => void;
  #expanded = false;
  /** An index, since the facts change under a resting pointer while a game plays. */
  #pointed: number | null = null;

  constructor(refresh: () => void) {
    this.#refresh = refresh;
  }

  /** The parts of the picture that the chip under the pointer or the focus speaks of. */
  pointedParts<Observation, Part>(
    subject: {
      shown: ShownEnv<Observation, Part>;
      discretizer: EnvDiscretizer | undefined;
      player: number;
    },
    { state, observation, graph }: ObservedSituation<Observation>,
  ): Part[] {
    const { shown, discretizer, player } = subject;
    const vocabulary = (graph ?? discretizer)?.vocabulary;
    const fact =
      this.#pointed !== null && vocabulary && bySalience(vocabulary, state)[this.#pointed];
    return fact ? shown.locate(fact.variable, observation, discretizer, player) : [];
  }

  render(vocabulary: Vocabulary, state: State, options: ChipsOptions = {}) {
    const { limit = 8, lead = "Here:", before = {}, pointable = true, graph } = options;
    const expanded = this.#expanded;
    if (graph && isTree(graph.vocabulary)) {
      const { label, conditions } = graph.describe(state);
      const chip = (text: string, kind = "") =>
        html`<li><span class="chip learned ${kind}">${text}</span></li>`;
      const chips = [chip(label, "telling"), ...(expanded ? conditions.map((it) => chip(it)) : [])];
      return this.#list(lead, chips, conditions.length > 0 ? "exact tests" : null);
    }
    const [facts, earlier] = [bySalience(vocabulary, state), factsOf(vocabulary, before)];
    const chips = facts.flatMap((fact, index) => {
      const was = earlier.find((it) => it.variable === fact.variable && it.value !== fact.value);
      const isShown = expanded || was || (index < limit && fact.salience > OUT_OF_REACH);
      return isShown ? html`<li>${this.#chip(fact, was, pointable ? index : null)}</li>` : [];
    });
    const folded = facts.length - chips.length;
    return this.#list(lead, chips, folded > 0 ? `+${folded} more` : null);
  }

  /** `more` is the label of the button that unfolds the rest, if there is any. */
  #list(lead: string, chips: readonly unknown[], more: string | null) {
    const expanded = this.#expanded;
    const toggle = () => {
      this.#expanded = !expanded;
      this.#refresh();
    };
    return html`<ul class="chips" aria-label="The current state" data-lead=${lead}>
      ${chips}
      <li ?hidden=${!expanded && more === null}>
        <button type="button" class="link" aria-expanded=${expanded} @click=${toggle}>
          ${expanded ? "fewer" : more}
        </button>
      </li>
    </ul>`;
  }

  #chip({ variable, value, label, salience }: Fact, was: Fact | undefined, index: number | null) {
    const classes = `chip${salience >= TELLING ? " telling" : ""}${was ? " changed" : ""}`;
    const title = `${variable} = ${value}${was ? `, changed from “${was.label}”` : ""}`;
    if (index === null) return html`<span class=${classes} title=${title}>${label}</span>`;
    const point = (pointed: number | null) => () => {
      this.#pointed = pointed;
      this.#refresh();
    };
    return html`<button
      type="button"
      class=${classes}
      title=${title}
      @pointerenter=${point(index)}
      @pointerleave=${point(null)}
      @click=${point(index)}
      @focus=${point(index)}
      @blur=${point(null)}
    >${label}</button>`;
  }
}

function bySalience(vocabulary: Vocabulary, state: State): Fact[] {
  return factsOf(vocabulary, state).sort((a, b) => b.salience - a.salience);
}
