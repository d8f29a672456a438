// How far a graph's answers can be trusted, where its surrogate is measured against random play.

import type { Fidelity } from "policygraph";
import { keptWords, shareOfLead, withoutLead } from "./kept.js";
import { warned } from "./stand-ins.js";
import { rounded } from "./words.js";

export * from "./kept.js";

export function trustNote(fidelity: Fidelity, standIn: string) {
  const kept = shareOfLead(fidelity);
  const [surrogate, original, random] = [
    fidelity.surrogate,
    fidelity.original,
    fidelity.random,
  ].map((returns) => rounded(returns?.mean ?? 0));
  if (kept === null) {
    return `This agent (score ${original}) ${withoutLead(fidelity)} random play (${random}), so a stand-in’s score cannot show how far to trust the graph.`;
  }
  const facts = `${standIn} ${keptWords(kept)}: it scores ${surrogate}, the agent ${original} and random play ${random}.`;
  return warned(kept, facts);
}
