import { html } from "lit";
import { plot } from "../parts/plot.js";
import type { Playback } from "../playback.js";
import type { Reward } from "../trial.js";
import { figure } from "../words.js";
import type { Take } from "./comparison.js";
import { SCORE_TITLES, titleOf } from "./take-card.js";

function scorePoints(scores: readonly number[]) {
  return scores.flatMap((score, step) =>
    score !== scores[step - 1] || step === scores.length - 1 ? { x: step, y: score } : [],
  );
}

/** The three running scores. */
export function scorePlot(takes: readonly Take[], { step, steps }: Playback, reward: Reward) {
  const series = takes.map((take) => ({
    title: titleOf(take.role),
    look: take.role,
    points: scorePoints(take.scores[reward]),
  }));
  const quarters = [1, 2, 3, 4].map((quarter) => Math.round((quarter * steps) / 4));
  return html`
    ${plot("The three scores, step by step", {
      series,
      shape: "steps",
      x: { most: steps, format: (at) => `step ${figure(at)}` },
      y: { title: SCORE_TITLES[reward], most: 20, format: figure },
      cursor: step,
    })}
    <div class="unseen">
      <table>
        <caption>The score so far</caption>
        <tr><th scope="col">Cook</th>${quarters.map((at) => html`<th scope="col">Step ${at}</th>`)}</tr>
        ${takes.map(
          ({ role, scores }) => html`<tr>
            <th scope="row">${titleOf(role)}</th>
            ${quarters.map((at) => html`<td>${scores[reward][at]}</td>`)}
          </tr>`,
        )}
      </table>
    </div>
  `;
}
