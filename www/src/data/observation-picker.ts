import { html } from "lit";
import type { Column, Description, State } from "policygraph";
import { select } from "../../../js/ui/select.js";
import { inputsOf } from "./observed-state.js";
import type { SelectedState } from "./selected-state.js";

const MOST_VALUES = 200;
const FLAGS = [
  { name: "0", label: "no", clause: "" },
  { name: "1", label: "yes", clause: "" },
];

/** The observation asked about, with a field for each column that the graph reads. */
export function observationPicker(selected: SelectedState, onPick: (state: State) => void) {
  const { graph, state, columns: given = {} } = selected;
  const field = ({ name, title, kind, values = FLAGS }: Column) => {
    const value = Object.hasOwn(given, name) ? given[name] : undefined;
    const set = (text: string | undefined) => {
      const others = Object.entries(given).filter(([other]) => other !== name);
      onPick(Object.fromEntries(text === undefined ? others : [...others, [name, text]]));
    };
    if (kind === "number") {
      const onChange = ({ target }: Event) => {
        const input = target as HTMLInputElement;
        if (input.reportValidity()) set(input.value || undefined);
      };
      return html`<label>${title} <input type="number" step="any" placeholder="any" .value=${value ?? ""} @change=${onChange} /></label>`;
    }
    const choices = values.flatMap((it, at) =>
      at < MOST_VALUES || it.name === value
        ? { name: String(at), title: values === FLAGS ? `${title}: ${it.label}` : it.label }
        : [],
    );
    const chosen = String(values.findIndex((it) => it.name === value));
    return select(title, [{ name: "-1", title: `${title}: any` }, ...choices], chosen, (at) =>
      set(values[Number(at)]?.name),
    );
  };
  return html`<div class="state-picker" role="group" aria-label="The state to ask about">
    ${inputsOf(graph.vocabulary).map(field)} ${stateInWords(graph.describe(state))}
  </div>`;
}

function stateInWords({ label, approximate, conditions }: Description) {
  if (!approximate) return html`<span class="quiet">${label}</span>`;
  return html`<details class="quiet">
    <summary title="Show the exact tests">${label}</summary>
    Exactly: ${conditions.join("; ")}
  </details>`;
}
