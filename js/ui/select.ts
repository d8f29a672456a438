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
  const optionsIn = (group: string | undefined) =>
    choices
      .filter((choice) => choice.group === group)
      .map(
        ({ name, title, disabled }) =>
          html`<option value=${name} .selected=${live(name === chosen)} ?disabled=${disabled}>${title}</option>`,
      );
  return html`<select aria-label=${label} @change=${onChange}>
    ${[...new Set(choices.map(({ group }) => group))].map((group) =>
      group ? html`<optgroup label=${group}>${optionsIn(group)}</optgroup>` : optionsIn(group),
    )}
  </select>`;
}

/** A select under a visible caption. */
export function selectField<Name extends string>(...parts: Parameters<typeof select<Name>>) {
  return html`<label class="field"><span>${parts[0]}</span>${select(...parts)}</label>`;
}
