import { html } from "lit";
import { rounded } from "../../../js/ui/words.js";
import { plot } from "../parts/plot.js";
import type { Training } from "./training.js";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** The score against the steps practised: empty axes until there is a training to show. */
export function learningCurve(training: Training | null, plannedSteps: number) {
  const { curve = [], baseline = null } = training ?? {};
  const steps = Math.max(training?.settings.steps ?? plannedSteps, curve.at(-1)?.x ?? 0);
  const samples = curve.filter((_, index) => (curve.length - 1 - index) % 10 === 0);
  return html`
    ${plot("The learning curve", {
      series: [{ title: "Score", style: "learner", points: curve }],
      shape: "line",
      x: { title: "steps practised", most: steps, format: (at) => compact.format(at) },
      y: { title: "score in a game", most: Math.max(100, 1.15 * (baseline ?? 0)), format: rounded },
      reference:
        baseline === null
          ? undefined
          : { y: baseline, title: `scripted cooks: ${rounded(baseline)}` },
    })}
    <div class="visually-hidden" ?hidden=${samples.length === 0}>
      <table>
        <caption>The learning curve</caption>
        <tr><th scope="col">Steps practised</th><th scope="col">Score</th></tr>
        ${samples.map(({ x, y }) => html`<tr><td>${rounded(x)}</td><td>${rounded(y)}</td></tr>`)}
      </table>
    </div>
  `;
}
