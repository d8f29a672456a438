import { html } from "lit";
import { rounded } from "../../../js/ui/words.js";
import { dataTable, plot } from "../parts/plot.js";
import type { Training } from "./training.js";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** The score against the steps practised: empty axes until there is a training to show. */
export function learningCurve(training: Training | null, plannedSteps: number) {
  const { curve = [], baseline = null } = training ?? {};
  const steps = Math.max(training?.settings.steps ?? plannedSteps, curve.at(-1)?.x ?? 0);
  const samples = curve.filter((_, index) => (curve.length - 1 - index) % 10 === 0);
  const rows = samples.map(({ x, y }) => [rounded(x), rounded(y)]);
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
    ${dataTable("The learning curve", ["Steps practised", "Score"], rows)}
  `;
}
