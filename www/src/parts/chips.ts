import { html } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { State, Vocabulary } from "policygraph";
import { isOutOfReach, isTelling } from "../salience.js";
import { type Fact, factsOf } from "../words.js";

export interface ChipsProps {
  readonly vocabulary: Vocabulary;
  readonly state: State;
  /** Whether to list the things that are out of reach too. */
  readonly expanded: boolean;
  readonly onExpand: (expanded: boolean) => void;
  /** Told the variable that is pointed at or focused, and null afterwards. */
  readonly onPoint: (variable: string | null) => void;
}

/**
 * A state's predicates. The vocabulary's order puts hands and pots first, and keeping to it
 * stops the chips from trading places as a game plays.
 */
export function chips({ vocabulary, state, expanded, onExpand, onPoint }: ChipsProps) {
  const facts = factsOf(vocabulary, state);
  const absent = facts.filter(({ variable, value }) => isOutOfReach(variable, value));
  const shown = [...facts.filter((fact) => !absent.includes(fact)), ...(expanded ? absent : [])];

  const chip = ({ variable, value, label }: Fact) => html`<li>
    <button
      type="button"
      class=${isTelling(variable, value) ? "chip telling" : "chip"}
      title="${variable} = ${value}"
      @pointerenter=${() => onPoint(variable)}
      @pointerleave=${() => onPoint(null)}
      @click=${() => onPoint(variable)}
      @focus=${() => onPoint(variable)}
      @blur=${() => onPoint(null)}
    >${label}</button>
  </li>`;

  return html`<ul class="chips" aria-label="The current state">
    ${repeat(shown, ({ variable }) => variable, chip)}
    <li ?hidden=${absent.length === 0}>
      <button type="button" class="link" aria-expanded=${expanded} @click=${() => onExpand(!expanded)}>
        ${expanded ? "fewer" : `+${absent.length} out of reach`}
      </button>
    </li>
  </ul>`;
}
