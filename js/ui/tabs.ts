import { html } from "lit/html.js";
import type { Choice } from "./choices.js";

/** A few choices side by side, of which one is pressed. */
export function tabs<Name extends string>(
  label: string,
  choices: readonly Choice<Name>[],
  chosen: Name,
  onChoose: (name: Name) => void,
) {
  return html`<div class="tabs" role="group" aria-label=${label}>
    ${choices.map(
      ({ name, title }) =>
        html`<button type="button" aria-pressed=${name === chosen} @click=${() => onChoose(name)}>${title}</button>`,
    )}
  </div>`;
}
