// How much the intentions explain, and whether they come true.

import { html } from "lit";
import type { Attribution, Calibration } from "policygraph";
import { percent } from "../../../../js/ui/words.js";
import { type Axis, dataTable, plot, swatch } from "../../parts/plot.js";
import { sourceBadge } from "../../parts/source-badge.js";

function axis(title: string): Axis {
  return { title, most: 100, format: (value) => `${Math.round(value)}%` };
}

function point(x: number, y: number) {
  return { x: 100 * x, y: 100 * y };
}

const inPercent = (shares: readonly number[]) => shares.map(percent);

export function curveChart(curve: readonly Attribution[], overall: Attribution) {
  const rows = curve.flatMap(({ commitment, intentionProbability, expectedIntention }) =>
    expectedIntention === null
      ? []
      : [[commitment, intentionProbability, expectedIntention] as const],
  );
  const { intentionProbability: explained, expectedIntention: sure } = overall;
  return html`
    <p>
      ${
        sure === null
          ? "The cook never has a firm intention."
          : `The cook has an intention in ${percent(explained)} of its steps, and is then ${percent(sure)} sure on average.`
      }
      That is the red line, which counts chances of 50% or more. Counting lower ones explains more
      steps, less reliably.
    </p>
    ${plot("Reliability against interpretability, as lower chances are counted", {
      series: [
        { title: "Reliability", style: "learner", points: rows.map(([, x, y]) => point(x, y)) },
      ],
      shape: "line",
      x: axis("steps with an intention (interpretability)"),
      y: axis("how sure (reliability)"),
      cursor: 100 * explained,
    })}
    ${dataTable(
      "Reliability against interpretability",
      ["Least chance counted", "Interpretability", "Reliability"],
      rows.filter((_, index) => index % 10 === 0).map(inPercent),
    )}
    <div class="answer-footer">${sourceBadge("graph")}</div>
  `;
}

export function calibrationChart({ all, attributed, text }: Calibration) {
  const rows = all.bins.map(({ stated, observed }) => [stated, observed] as const);
  const points = (error: number | null) => (100 * (error ?? 0)).toFixed(1);
  return html`
    <p>
      ${text} The stated chances are off by ${points(all.error)} points on average, and by
      ${points(attributed.error)} for the intentions alone.
    </p>
    ${plot("How often it came true, against the stated chance", {
      series: [
        { title: "Came true", style: "learner", points: rows.map(([x, y]) => point(x, y)) },
        { title: "A perfect match", style: "stochastic", points: [point(0, 0), point(1, 1)] },
      ],
      shape: "markers",
      x: axis("stated chance"),
      y: axis("came true"),
    })}
    ${dataTable("Calibration", ["Stated chance", "Came true"], rows.map(inPercent))}
    <div class="answer-footer">
      ${sourceBadge("agent")}
      <p class="quiet">${swatch("learner")} in fresh games</p>
      <p class="quiet">${swatch("stochastic")} a perfect match</p>
    </div>
  `;
}
