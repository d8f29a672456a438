import { html } from "lit";
import { plot } from "../parts/plot.js";
import { figure } from "../words.js";
import type { Training } from "./training.js";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** The score against the steps practised: empty axes until there is a training to show. */
export function learningCurve(training: Training | null, plannedSteps: number) {
  const { curve = [], yardstick = null } = training ?? {};
  const steps = Math.max(training?.settings.steps ?? plannedSteps, curve.at(-1)?.x ?? 0);
  const samples = curve.filter((_, index) => (curve.length - 1 - index) % 10 === 0);
  return html`
    ${plot("The learning curve", {
      series: [{ title: "Score", look: "learner", points: curve }],
      shape: "line",
      x: { title: "steps practised", most: steps, format: (at) => compact.format(at) },
      y: { title: "score in a game", most: Math.max(100, 1.15 * (yardstick ?? 0)), format: figure },
      reference:
        yardstick === null
          ? undefined
          : { y: yardstick, title: `scripted cooks: ${figure(yardstick)}` },
    })}
    <div class="unseen" ?hidden=${samples.length === 0}>
      <table>
        <caption>The learning curve</caption>
        <tr><th scope="col">Steps practised</th><th scope="col">Score</th></tr>
        ${samples.map(({ x, y }) => html`<tr><td>${figure(x)}</td><td>${figure(y)}</td></tr>`)}
      </table>
    </div>
  `;
}
