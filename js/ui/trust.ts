// How far a graph's answers can be trusted, where its surrogate is measured against random play.

import { html } from "lit/html.js";
import type { Fidelity } from "policygraph";
import { isDoubtful, keptWords, shareOfLead, withoutLead } from "./kept.js";
import { rounded } from "./words.js";

export * from "./kept.js";

export const DISTRUST = "Do not trust the graph’s answers much.";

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
