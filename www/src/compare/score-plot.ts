import { html } from "lit";
import type { Playback } from "../../../js/ui/playback.js";
import { rounded } from "../../../js/ui/words.js";
import { plot } from "../parts/plot.js";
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
  return html`
    ${plot("The three scores, step by step", {
      series,
      shape: "steps",
      x: { most: steps, format: (at) => `step ${rounded(at)}` },
      y: { title: SCORE_TITLES[reward], most: 20, format: rounded },
      cursor: step,
    })}
    <div class="visually-hidden">
      <table>
        <caption>The score so far</caption>
        <tr><th scope="col">Cook</th>${quarters.map((at) => html`<th scope="col">Step ${at}</th>`)}</tr>
        ${rollouts.map(
          ({ role, scores }) => html`<tr>
            <th scope="row">${titleOf(role)}</th>
            ${quarters.map((at) => html`<td>${scores[reward][at]}</td>`)}
          </tr>`,
        )}
      </table>
    </div>
  `;
}
