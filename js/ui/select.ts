import { live } from "lit/directives/live.js";
import { html } from "lit/html.js";
import type { Choice } from "./choices.js";

export function select<Name extends string>(
  label: string,
  choices: readonly Choice<Name>[],
  chosen: string | null,
  onChoose: (name: Name) => void,
) {
  const onChange = ({ target }: Event) => {
    const choice = choices[(target as HTMLSelectElement).selectedIndex];
    if (choice) onChoose(choice.name);
  };
  return html`<select aria-label=${label} @change=${onChange}>
    ${choices.map(
      ({ name, title, disabled }) =>
        html`<option value=${name} .selected=${live(name === chosen)} ?disabled=${disabled}>${title}</option>`,
    )}
  </select>`;
}

/** A select under a visible caption. */
export function selectField<Name extends string>(...parts: Parameters<typeof select<Name>>) {
  return html`<label class="field"><span>${parts[0]}</span>${select(...parts)}</label>`;
}
