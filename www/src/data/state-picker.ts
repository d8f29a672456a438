import { html } from "lit";
import type { State, Variable, Vocabulary } from "policygraph";
import { select } from "../../../js/ui/select.js";

/** A longer menu would be slow to draw, and of no use. */
const MOST_VALUES = 200;
const ANY = "-1";

/** The state asked about, with a menu for each of its predicates. */
export function statePicker(
  { variables }: Vocabulary,
  state: State,
  onPick: (state: State) => void,
) {
  const picker = ({ name: variable, title, values }: Variable) => {
    const chosen = values.findIndex(({ name }) => name === state[variable]);
    const choices = values.flatMap(({ label }, index) =>
      index < MOST_VALUES || index === chosen ? { name: String(index), title: label } : [],
    );
    const others = Object.entries(state).filter(([name]) => name !== variable);
    const onChoose = (index: string) => {
      const value = values[Number(index)];
      onPick(Object.fromEntries(value ? [...others, [variable, value.name]] : others));
    };
    return select(
      title,
      [{ name: ANY, title: `${title}: any` }, ...choices],
      String(chosen),
      onChoose,
    );
  };
  return html`<div class="state-picker" role="group" aria-label="The state to ask about">
    ${variables.map(picker)}
  </div>`;
}
