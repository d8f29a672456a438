// Mean scores and shares of a score, in words that claim no more than the games showed.

import type { Fidelity, Returns } from "policygraph";
import { rounded } from "../../../js/ui/words.js";

export const TOO_SMALL = "too small to compare";

const MOST_DECIMALS = 6;

/** A figure, and what follows it in small print. */
export interface Estimate {
  readonly value: string;
  readonly remark: string;
}

/** Keeps two significant digits, so that a mean of 0.4 does not read as 0. */
export function score(mean: number): string {
  if (Math.abs(mean) >= 10) return rounded(mean);
  return (mean + 0).toLocaleString("en", { maximumSignificantDigits: 2 });
}

export function meanScore(returns: Returns, episode?: string): Estimate {
  return estimate(returns.mean, returns, "", episode);
}

/** The surrogate's score as a share of the original's; null where that is too small to compare. */
export function shareKept({ comparable, transferredLearning }: Fidelity): number | null {
  return comparable ? transferredLearning : null;
}

export function scoreKept(fidelity: Fidelity): Estimate {
  const [share, interval] = [shareKept(fidelity), fidelity.transferredLearningInterval];
  if (share === null || !interval) return { value: "–", remark: `(score ${TOO_SMALL})` };
  return estimate(100 * share, { low: 100 * interval.low, high: 100 * interval.high }, "%");
}

/** The surrogate's share of the original's lead over random play. */
export function leadKept({ kept, keptInterval: interval }: Fidelity): Estimate {
  if (kept === null || !interval) return { value: "–", remark: "(no clear lead)" };
  return estimate(
    100 * kept,
    { low: 100 * interval.low, high: 100 * interval.high },
    "%",
    "episode",
  );
}

/** Gives as many decimals as it takes to tell the ends of the interval apart. */
function estimate(
  value: number,
  { low, high }: Pick<Returns, "low" | "high">,
  unit: string,
  episode = "game",
) {
  // The width of a share's interval may be a rounding error.
  if (high - low <= 1e-9 * Math.abs(value)) {
    return { value: `${score(value)}${unit}`, remark: `(in every ${episode})` };
  }
  let format = score;
  for (let decimals = 1; decimals <= MOST_DECIMALS && format(low) === format(high); decimals++) {
    format = (it) => it.toLocaleString("en", { maximumFractionDigits: decimals });
  }
  const [from, to] = [low, high].map((end) => `${format(end)}${unit}`);
  return { value: `${format(value)}${unit}`, remark: `(${from} to ${to})` };
}
