// The state to ask about, in a graph that reads an observation's own values.

import type { Column, PolicyGraph, Row, State, Vocabulary } from "policygraph";
import { messageOf } from "../../../js/ui/long-call.js";
import { isWhole } from "../../../js/ui/view-choices.js";
import type { NearestState } from "./nearest-state.js";

export interface ObservedState extends NearestState {
  /** The values that give the state, where any are known. */
  readonly columns?: State | undefined;
}

/** Tried in turn, until the rounded observation is still in its state. */
const DIGITS = [2, 3, 5, 17];

export function inputsOf({ columns = [] }: Vocabulary): Column[] {
  return columns.filter(({ expression }) => !expression);
}

/** `wanted` holds columns' values, or a state. A whole state gets the values of a real observation. */
export function observedState(graph: PolicyGraph, wanted: State): ObservedState {
  const { variables } = graph.vocabulary;
  const entries = Object.entries(wanted);
  const stated = entries.filter(([name, value]) =>
    variables.some(
      (it) => it.name === name && it.values.some((it) => it.name === value) && (it.test || it.cuts),
    ),
  );
  const inputs = inputsOf(graph.vocabulary);
  const given = entries.filter(([name]) => inputs.some((it) => it.name === name));
  try {
    if (stated.length === 0 && given.length > 0) {
      const columns = Object.fromEntries(given);
      return { state: graph.describe(columns).state, columns, differences: [] };
    }
    const known = entries.filter(([name]) => variables.some((it) => it.name === name));
    const { state } = graph.describe(Object.fromEntries(known));
    const lost = entries.filter((entry) => !known.includes(entry)).map(([name]) => name);
    const differences =
      lost.length > 0
        ? [`The question was about “${lost.join("”, “")}”, which this graph does not see.`]
        : [];
    return { state, columns: observationIn(graph, state), differences };
  } catch (error) {
    const problem = `The state asked about does not suit this graph, so any counts: ${messageOf(error)}.`;
    return { state: {}, differences: [problem] };
  }
}

/** Of the graph's own observations, one in a whole state, in round numbers. */
function observationIn(graph: PolicyGraph, state: State): State | undefined {
  if (!isWhole(graph.vocabulary, state)) return undefined;
  const { columns = [], rows = [] } = graph.observations ?? {};
  const valuesOf = (row: readonly (number | null)[]): Row =>
    Object.fromEntries(
      columns.map(({ name, kind, values }, at) => {
        const cell = row[at] ?? null;
        return [name, (kind !== "number" && cell !== null && values?.[cell]?.name) || cell];
      }),
    );
  const row = rows.findLast((row) => isIn(graph, state, spell(graph, valuesOf(row), 17)));
  return row && inRoundNumbers(graph, state, valuesOf(row));
}

/** An observation of a state as the fields take it, with as few digits as keep it there. */
export function inRoundNumbers(graph: PolicyGraph, state: State, observation: Row) {
  const spellings = DIGITS.map((digits) => spell(graph, observation, digits));
  return spellings.find((values) => isIn(graph, state, values));
}

function spell({ vocabulary }: PolicyGraph, observation: Row, digits: number): State {
  const text = (value: Row[string] | undefined) =>
    String(typeof value === "number" ? Number(value.toPrecision(digits)) : (value ?? ""));
  const inputs = inputsOf(vocabulary).filter(({ name }) => Object.hasOwn(observation, name));
  return Object.fromEntries(inputs.map(({ name }) => [name, text(observation[name])]));
}

function isIn(graph: PolicyGraph, state: State, values: State): boolean {
  return JSON.stringify(graph.describe(values).state) === JSON.stringify(state);
}
