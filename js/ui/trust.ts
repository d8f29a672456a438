// How far a graph's answers can be trusted, where its surrogate is measured against random play.

import { html } from "lit/html.js";
import type { Fidelity } from "policygraph";
import { ratio, rounded } from "./words.js";

/** A lander's surrogate that keeps less than this often fails to land. */
const FAITHFUL = 0.8;

export const DISTRUST = "Do not trust the graph’s answers much.";

/** Null without a lead. For an agent that is worse than random play, `kept` is a share of its deficit. */
export function shareOfLead({ kept, original, random }: Fidelity): number | null {
  return random && original.mean > random.mean ? kept : null;
}

/** What comes before "random play", where there is no lead. */
export function withoutLead({ kept }: Fidelity): string {
  return kept === null ? "does not clearly beat" : "does worse than";
}

export function isDoubtful(fidelity: Fidelity): boolean {
  const kept = shareOfLead(fidelity);
  return kept !== null && kept < FAITHFUL;
}

/** What follows "a stand-in". */
export function keptWords(kept: number): string {
  if (kept <= 0) return "does no better than random play";
  return `${kept > 1 ? "gets" : "keeps"} ${ratio(kept)} of the agent’s lead over random play`;
}

export function trustNote(fidelity: Fidelity) {
  const kept = shareOfLead(fidelity);
  const [surrogate, original, random] = [
    fidelity.surrogate,
    fidelity.original,
    fidelity.random,
  ].map((returns) => rounded(returns?.mean ?? 0));
  if (kept === null) {
    return `This agent (score ${original}) ${withoutLead(fidelity)} random play (${random}), so a stand-in’s score cannot show how far to trust the graph.`;
  }
  const facts = `A stand-in that plays by this graph ${keptWords(kept)}: it scores ${surrogate}, the agent ${original} and random play ${random}.`;
  return isDoubtful(fidelity)
    ? html`<strong class="distrust">${DISTRUST}</strong> ${facts}`
    : facts;
}
