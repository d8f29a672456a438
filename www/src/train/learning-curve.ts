import { html } from "lit";
import { wordsFor } from "../../../js/ui/envs.js";
import { rounded } from "../../../js/ui/words.js";
import { dataTable, plot } from "../parts/plot.js";
import { taskOf } from "./tasks.js";
import type { Training, TrainingSettings } from "./training.js";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** The score against the steps practised: empty axes until there is a training to show. */
export function learningCurve(training: Training | null, planned: TrainingSettings) {
  const { curve = [], baseline = null, settings = planned } = training ?? {};
  const steps = Math.max(settings.steps, curve.at(-1)?.x ?? 0);
  const samples = curve.filter((_, index) => (curve.length - 1 - index) % 10 === 0);
  const rows = samples.map(({ x, y }) => [rounded(x), rounded(y)]);
  const task = taskOf(settings.kitchen);
  const [least, most] = task?.scores ?? [0, Math.max(100, 1.15 * (baseline ?? 0))];
  const [mark, level] = task ? ["solved", task.threshold] : ["scripted cooks", baseline];
  const title = `score per ${wordsFor(settings.kitchen).episode}`;
  return html`
    ${plot("The learning curve", {
      series: [{ title: "Score", style: "learner", points: curve }],
      shape: "line",
      x: { title: "steps practised", most: steps, format: (at) => compact.format(at) },
      y: { title, least, most, format: rounded },
      reference: level === null ? undefined : { y: level, title: `${mark}: ${rounded(level)}` },
    })}
    ${dataTable("The learning curve", ["Steps practised", "Score"], rows)}
  `;
}
