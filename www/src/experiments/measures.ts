// What the charts can show of an evaluation.

import type { Fidelity } from "policygraph";
import { finePercent, ratio } from "../../../js/ui/words.js";
import { type Estimate, meanScore, scoreKept } from "../evaluation/estimates.js";
import { score, shareKept, TOO_SMALL } from "../evaluation/score-words.js";
import type { PlotPoint } from "../parts/plot.js";

export interface Measure {
  readonly name: string;
  readonly title: string;
  readonly caption: string;
  /** The axis reaches at least this far. */
  readonly most: number;
  readonly format: (value: number) => string;
  /** Null where the evaluation has no such figure. */
  readonly read: (fidelity: Fidelity) => Omit<PlotPoint, "x"> | null;
  /** Why an evaluation may have none. */
  readonly absence?: string;
  /** The original's own level. */
  readonly reference: (fidelity: Fidelity) => number | null;
}

function inWords({ value, remark }: Estimate): string {
  return `${value} ${remark}`;
}

export const MEASURES = [
  {
    name: "kept",
    title: "Score kept",
    caption: "A stand-in’s score as a share of the original’s. A faithful one sits on the line.",
    most: 1.2,
    format: ratio,
    read: (fidelity) => {
      const y = shareKept(fidelity);
      if (y === null) return null;
      return { y, ...fidelity.transferredLearningInterval, text: inWords(scoreKept(fidelity)) };
    },
    absence: `The original’s score is ${TOO_SMALL}.`,
    reference: () => 1,
  },
  {
    name: "score",
    title: "Score",
    caption: "A stand-in’s average score in a game. The line is the original’s.",
    most: 1,
    format: score,
    read: ({ surrogate: it }) => ({
      y: it.mean,
      low: it.low,
      high: it.high,
      text: inWords(meanScore(it)),
    }),
    reference: ({ original }) => original.mean,
  },
  {
    name: "spread",
    title: "Spread",
    caption: "How much a stand-in’s scores vary from game to game, against the original’s.",
    most: 1.2,
    format: ratio,
    read: ({ deviationRatio: y }) => (y === null ? null : { y }),
    absence: "The original scored the same in every game, so it has no spread to compare with.",
    reference: () => 1,
  },
  {
    name: "unseen",
    title: "Off the graph",
    caption: "The share of a stand-in’s steps in states where the original was never seen to act.",
    most: 0.001,
    format: finePercent,
    read: ({ unseen }) => ({ y: unseen }),
    reference: () => null,
  },
] as const satisfies readonly Measure[];
