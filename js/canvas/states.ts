// What pictures and their controls ask of a vocabulary.

import type { Column, Observations, State, Vocabulary } from "../base/vocabulary.js";

export type NumberColumn = Pick<Column, "name" | "title" | "unit">;

export function isTree({ variables }: Vocabulary): boolean {
  return variables[0]?.test !== undefined;
}

/** Whether it gives every variable, or in a tree every test that its answers lead to. */
export function isWhole({ variables }: Vocabulary, state: State): boolean {
  return variables.every(({ name, test }) => {
    const [parent, answer = 0] = test?.parent ?? [];
    const above = variables[parent ?? -1];
    const isAsked = !above || state[above.name] === above.values[answer]?.name;
    return !isAsked || Object.hasOwn(state, name);
  });
}

/** What a Map can have as an axis: the observations' numbers, or else the variables with cuts. */
export function numberColumns(
  { variables }: Vocabulary,
  observations: Observations | null | undefined,
): readonly NumberColumn[] {
  return observations?.rows.length
    ? observations.columns.filter(({ kind }) => kind === "number")
    : variables.filter(({ cuts }) => cuts?.length);
}
