// Mean scores and shares of a score, in words that claim no more than the games showed.

import type { Fidelity } from "policygraph";
import { rounded } from "../../../js/ui/words.js";

export const TOO_SMALL = "too small to compare";

/** Keeps two significant digits, so that a mean of 0.4 does not read as 0. */
export function score(mean: number): string {
  if (Math.abs(mean) >= 10) return rounded(mean);
  return (mean + 0).toLocaleString("en", { maximumSignificantDigits: 2 });
}

/** The surrogate's score as a share of the original's; null where that is too small to compare. */
export function shareKept({ comparable, transferredLearning }: Fidelity): number | null {
  return comparable ? transferredLearning : null;
}
