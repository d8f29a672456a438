import { html } from "lit";
import type { State, Vocabulary } from "policygraph";
import { isOutOfReach, isTelling, salience } from "../salience.js";
import { type Fact, factsOf } from "../words.js";

/** As many as always fit on two lines, so that the picture below them holds still. */
const FOLDED_LENGTH = 8;

/** The predicates to show, the most telling first. */
export function chipFacts(
  vocabulary: Vocabulary,
  state: State,
  expanded: boolean,
  foldedLength = FOLDED_LENGTH,
): Fact[] {
  const facts = factsOf(vocabulary, state).sort(
    (a, b) => salience(b.variable, b.value) - salience(a.variable, a.value),
  );
  if (expanded) return facts;
  return facts
    .filter(({ variable, value }) => !isOutOfReach(variable, value))
    .slice(0, foldedLength);
}

export interface ChipsProps {
  readonly facts: readonly Fact[];
  /** How many predicates the state has in all. */
  readonly total: number;
  readonly expanded: boolean;
  readonly onExpand: (expanded: boolean) => void;
  /**
   * Told the index of the chip that is pointed at or focused, and null afterwards. It is not the
   * variable, because the facts change under a resting pointer while a game plays.
   */
  readonly onPoint: (index: number | null) => void;
}

export function chips({ facts, total, expanded, onExpand, onPoint }: ChipsProps) {
  const chip = ({ variable, value, label }: Fact, index: number) => html`<li>
    <button
      type="button"
      class=${isTelling(variable, value) ? "chip telling" : "chip"}
      title="${variable} = ${value}"
      @pointerenter=${() => onPoint(index)}
      @pointerleave=${() => onPoint(null)}
      @click=${() => onPoint(index)}
      @focus=${() => onPoint(index)}
      @blur=${() => onPoint(null)}
    >${label}</button>
  </li>`;

  const folded = total - facts.length;
  return html`<ul class="chips" aria-label="The current state">
    ${facts.map(chip)}
    <li ?hidden=${!expanded && folded === 0}>
      <button type="button" class="link" aria-expanded=${expanded} @click=${() => onExpand(!expanded)}>
        ${expanded ? "fewer" : `+${folded} more`}
      </button>
    </li>
  </ul>`;
}
