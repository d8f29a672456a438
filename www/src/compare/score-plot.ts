import { html } from "lit";
import type { Playback } from "../../../js/ui/playback.js";
import { rounded } from "../../../js/ui/words.js";
import { dataTable, plot } from "../parts/plot.js";
import type { Reward } from "../settings/evaluation.js";
import type { Rollout } from "./comparison.js";
import { SCORE_TITLES, titleOf } from "./rollout-card.js";

function scorePoints(scores: readonly number[]) {
  return scores.flatMap((score, step) =>
    score !== scores[step - 1] || step === scores.length - 1 ? { x: step, y: score } : [],
  );
}

/** The three running scores. */
export function scorePlot(rollouts: readonly Rollout[], { step, steps }: Playback, reward: Reward) {
  const series = rollouts.map((rollout) => ({
    title: titleOf(rollout.role),
    style: rollout.role,
    points: scorePoints(rollout.scores[reward]),
  }));
  const quarters = [1, 2, 3, 4].map((quarter) => Math.round((quarter * steps) / 4));
  const rows = rollouts.map(({ role, scores }) => [
    titleOf(role),
    ...quarters.map((at) => rounded(scores[reward][at] ?? scores[reward].at(-1) ?? 0)),
  ]);
  return html`
    ${plot("The three scores, step by step", {
      series,
      shape: "steps",
      x: { most: steps, format: (at) => `step ${rounded(at)}` },
      y: { title: SCORE_TITLES[reward], most: rollouts[0]?.ending ? 0 : 20, format: rounded },
      cursor: step,
    })}
    ${dataTable("The score so far", ["Agent", ...quarters.map((at) => `Step ${at}`)], rows)}
  `;
}
