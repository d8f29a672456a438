import type { State, Stats, Vocabulary } from "policygraph";

/** Never rounds a rare thing to 0% or a common one to 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  if (share < 1 && share >= 0.995) return ">99%";
  return `${Math.round(share * 100)}%`;
}

/** The first format is slow to make, so it is made while the wasm loads, not in the first drawing. */
const FIGURES = new Intl.NumberFormat("en");

export function rounded(count: number): string {
  // Adding zero turns the −0 of a small negative number into 0.
  return FIGURES.format(Math.round(count) + 0);
}

/** A ratio, which may pass 100%. */
export function ratio(value: number | null): string {
  return value === null ? "–" : `${rounded(value * 100)}%`;
}

export function counted(count: number, noun: string): string {
  return `${rounded(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function graphSize({ nodes, decisions, episodes }: Stats, episodeNoun: string): string {
  if (decisions === null) return `${counted(nodes, "state")}, without counts`;
  const source = episodes ? ` in ${counted(episodes, episodeNoun)}` : "";
  return `${counted(nodes, "state")}, from ${counted(decisions, "decision")}${source}`;
}

export function valueLabel(vocabulary: Vocabulary, variable: string, value: string): string {
  const values = vocabulary.variables.find(({ name }) => name === variable)?.values;
  return values?.find(({ name }) => name === value)?.label ?? `${variable}: ${value}`;
}

export interface Fact {
  readonly variable: string;
  readonly value: string;
  readonly label: string;
}

/** A state's predicates, in the vocabulary's order. */
export function factsOf(vocabulary: Vocabulary, state: State): Fact[] {
  return vocabulary.variables.flatMap(({ name: variable }) => {
    const value = state[variable];
    return value === undefined
      ? []
      : [{ variable, value, label: valueLabel(vocabulary, variable, value) }];
  });
}
