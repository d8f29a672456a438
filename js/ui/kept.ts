// The share of the agent's lead over random play that a surrogate keeps. It needs no page.

import type { Fidelity } from "policygraph";
import { FAITHFUL, ratio } from "./words.js";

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
