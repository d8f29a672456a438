// Figures and actions in words, as the pictures give them.

import type { ActionInput, Stats, Vocabulary } from "policygraph";
import { counted, rounded } from "../canvas/words.js";

export { counted, finePercent, listed, percent, rounded, valueLabel } from "../canvas/words.js";

export const AWAITING_GRAPH = "I can answer once the graph is built.";

/** Below this share kept, a page warns. A lander's surrogate then often fails to land. */
export const FAITHFUL = 0.8;

/** A ratio, which may pass 100%. */
export function ratio(value: number | null): string {
  return value === null ? "–" : `${rounded(value * 100)}%`;
}

/** Counts the episodes too, if it is given a noun for them. */
export function graphSize({ nodes, decisions, episodes }: Stats, episodeNoun?: string): string {
  if (decisions === null) return `${counted(nodes, "state")}, without counts`;
  const source = episodes && episodeNoun ? ` in ${counted(episodes, episodeNoun)}` : "";
  return `${counted(nodes, "state")}, from ${counted(decisions, "decision")}${source}`;
}

/** "go left", for an action's name. */
export function phraseOf({ actions }: Vocabulary, action: ActionInput): string | undefined {
  return actions.find(({ name }) => name === action)?.phrase;
}
