// The words for each action, which the visitor can type.

import { html, nothing } from "lit";
import { rounded } from "../../../js/ui/words.js";
import type { DataSession } from "./data-session.js";

const MOST_LISTED = 100;
const LONGEST_PHRASE = 80;

export function actionsTable(session: DataSession) {
  const actions = session.plainActions;
  if (actions.length === 0)
    return html`<p class="quiet">Actions can be named once there is a graph.</p>`;
  const words = new Map(Object.entries(session.words ?? {}));
  const row = ({ name, phrase }: (typeof actions)[number]) => {
    const onChange = ({ target }: Event) => {
      const typed = (target as HTMLInputElement).value.trim();
      const changed = new Map(Object.entries(session.words ?? {})).set(name, typed);
      const filled = [...changed].filter(([, text]) => text !== "");
      session.rename({ actions: filled.length > 0 ? Object.fromEntries(filled) : null });
    };
    return html`<tr>
      <th scope="row">${name}</th>
      <td><input type="text" aria-label="Words for action ${name}" maxlength=${LONGEST_PHRASE} placeholder=${phrase} .value=${words.get(name) ?? ""} @change=${onChange} /></td>
    </tr>`;
  };
  const others = actions.length - MOST_LISTED;
  return html`<table class="figures action-words">
      <thead><tr><th scope="col">Action</th><th scope="col">Answers say “I will…”</th></tr></thead>
      <tbody>${actions.slice(0, MOST_LISTED).map(row)}</tbody>
    </table>
    ${others > 0 ? html`<p class="quiet">And ${rounded(others)} more.</p>` : nothing}`;
}
