// Where the visitor names bins and learned tests.

import "../../styles/own-predicates.css";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Value, Vocabulary } from "policygraph";
import { selectField } from "../../../js/ui/select.js";
import { counted } from "../../../js/ui/words.js";
import type { ValueNames } from "../settings/predicates.js";
import { entriesOf, isIn, type NameEntry, nameableValues, namesOf } from "./value-names.js";

const MOST_VALUES = 50;
const LONGEST_NAME = 80;

export class NameEditor {
  readonly #refresh: () => void;
  #chosen: string | null = null;

  constructor(refresh: () => void) {
    this.#refresh = refresh;
  }

  /** `vocabulary` is the graph's before any names. */
  render(vocabulary: Vocabulary, names: ValueNames | null, apply: (it: ValueNames | null) => void) {
    const { variables } = vocabulary;
    const variable = variables.find(({ name }) => name === this.#chosen) ?? variables[0];
    if (!variable) return nothing;
    const entries = entriesOf(names);
    const choices = variables.map(({ name, title, test }) => ({
      name,
      title: test ? name : title,
    }));
    const onChoose = (name: string) => {
      this.#chosen = name;
      this.#refresh();
    };
    const field = ({ name, label }: Value) => {
      const isThis = ([of, value]: NameEntry) => of === variable.name && value === name;
      const onChange = ({ target }: Event) => {
        const words = (target as HTMLInputElement).value.trim();
        const others = entries.filter((entry) => !isThis(entry));
        apply(namesOf(words ? [...others, [variable.name, name, words]] : others));
      };
      return html`<label class="field">
        <span>Words for “${name || "missing"}”</span>
        <input type="text" maxlength=${LONGEST_NAME} placeholder=${label} .value=${entries.find(isThis)?.[2] ?? ""} @change=${onChange} />
      </label>`;
    };
    const used = entries.filter((entry) => isIn(vocabulary, entry));
    const unused = entries.length - used.length;
    return html`<div class="value-names">
      ${selectField(variable.test ? "Name a test’s answers" : "Name a predicate’s values", choices, variable.name, onChoose)}
      ${keyed(variable.name, nameableValues(variable).slice(0, MOST_VALUES).map(field))}
      <p class="quiet" ?hidden=${unused === 0}>
        This graph has no use for ${counted(unused, "name")} of yours, kept in case it does again.
        <button type="button" class="link" @click=${() => apply(namesOf(used))}>Forget ${unused === 1 ? "it" : "them"}</button>
      </p>
    </div>`;
  }
}
