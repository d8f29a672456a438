// A real state beside an edited one, with the agent's probabilities under each.

import "../../styles/watch-panels.css";
import { html, nothing } from "lit";
import { counted, percent } from "../../../js/ui/words.js";
import { bar } from "../parts/answer-tables.js";
import type { Subject } from "./subject.js";

/** A kitchen's edit has two cells to light up, and any other a feature. */
interface Edit {
  readonly text: string;
  readonly actualCell?: unknown;
  readonly editedCell?: unknown;
  readonly feature?: unknown;
}

interface Side {
  readonly state: unknown;
  readonly probabilities: readonly number[];
}

/** `action` is the one to stress. */
export function editedStates(
  subject: Subject,
  actual: Side,
  edited: (Side & { readonly edits: readonly Edit[] }) | undefined,
  action?: string,
) {
  const edits = edited?.edits ?? [];
  const side = ({ state, probabilities }: Side, title: string, cell: keyof Edit) => {
    const expected = subject.vocabulary.actions.map(({ name, phrase }, index) => ({
      action: name,
      phrase,
      probability: probabilities[index] ?? 0,
    }));
    const highlighted = edits.map((edit) => edit[cell] ?? edit.feature);
    return html`<figure>
      <figcaption>${title}</figcaption>
      ${subject.shown.picture({ state, watched: subject.player, highlighted, expected })}
      <table aria-label="The agent’s probabilities: ${title}">
        ${expected.map(
          (it) => html`<tr class=${it.action === action ? "in-question" : ""}>
            <th scope="row">${it.phrase}</th>
            <td aria-hidden="true">${bar(it.probability)}</td>
            <td>${percent(it.probability)}</td>
          </tr>`,
        )}
      </table>
    </figure>`;
  };
  return html`<div class="sides">
    ${side(actual, "As it is", "actualCell")}
    ${edited ? side(edited, `With ${counted(edits.length, "change")}`, "editedCell") : nothing}
  </div>`;
}
