// Scores and their shares with 95% intervals. Watch has none, so its first view does not load this.

import type { Fidelity, Returns } from "policygraph";
import { shareOfLead } from "../../../js/ui/trust.js";
import { score, shareKept, TOO_SMALL } from "./score-words.js";

const MOST_DECIMALS = 6;

type Interval = Pick<Returns, "low" | "high">;

/** A figure, and what follows it in small print. */
export interface Estimate {
  readonly value: string;
  readonly remark: string;
}

export function meanScore(returns: Returns, episode?: string): Estimate {
  return estimate(returns.mean, returns, "", episode);
}

export function scoreKept(fidelity: Fidelity): Estimate {
  const [share, interval] = [shareKept(fidelity), fidelity.transferredLearningInterval];
  if (share === null || !interval) return { value: "–", remark: `(score ${TOO_SMALL})` };
  return percentage(share, interval);
}

/** The surrogate's share of the original's lead over random play. */
export function leadKept(fidelity: Fidelity): Estimate {
  const [kept, interval] = [shareOfLead(fidelity), fidelity.keptInterval];
  if (kept === null || !interval) return { value: "–", remark: "(no clear lead)" };
  return percentage(kept, interval, "episode");
}

function percentage(share: number, { low, high }: Interval, episode?: string): Estimate {
  return estimate(100 * share, { low: 100 * low, high: 100 * high }, "%", episode);
}

/** Gives as many decimals as it takes to tell the ends of the interval apart. */
function estimate(value: number, { low, high }: Interval, unit: string, episode = "game") {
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

/** Of the lead over random play where that was measured, and otherwise of the score. */
export function keptShare(fidelity: Fidelity): number | null {
  return (fidelity.random ? shareOfLead : shareKept)(fidelity);
}
