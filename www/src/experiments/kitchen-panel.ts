import { html } from "lit";
import { kitchenView } from "../../../js/ui/canvases.js";
import { score } from "../evaluation/score-words.js";
import { PREDICATE_SETS } from "../kitchens/choices.js";
import { envTitle, kitchenFacts } from "../kitchens/registry.js";
import { plot } from "../parts/plot.js";
import { STRATEGIES } from "../settings/evaluation.js";
import type { Result } from "./experiment.js";
import type { Measure } from "./measures.js";

/** Sets the two surrogates a little apart, so that neither's interval hides the other's. */
const OFFSETS = { greedy: -0.08, stochastic: 0.08 } as const;

/** The highest value in any panel, so that all can share one scale. */
function ceiling(results: readonly Result[], { read, reference, most }: Measure): number {
  const evaluations = results.flatMap(({ greedy, stochastic }) => [greedy, stochastic]);
  return Math.max(
    most,
    ...evaluations.flatMap((it) => [read(it)?.high ?? read(it)?.y ?? 0, reference(it) ?? 0]),
  );
}

/** One kitchen's picture and chart. */
export function kitchenPanel(kitchen: string, all: readonly Result[], measure: Measure) {
  const results = all.filter((result) => result.kitchen === kitchen);
  const first = results[0]?.stochastic;
  const level = first ? measure.reference(first) : null;
  const series = STRATEGIES.map(({ name, title }) => ({
    title,
    style: name,
    points: results.flatMap((result, index) => {
      const point = measure.read(result[name]);
      return point ? { x: index + OFFSETS[name], ...point } : [];
    }),
  }));
  const isEmpty = first && series.every(({ points }) => points.length === 0);
  const { grid, state } = kitchenFacts(kitchen);
  const title = envTitle(kitchen);
  return html`<div class="panel ${first ? "" : "waiting"}">
    <canvas class="thumbnail" aria-hidden="true" ${kitchenView({ grid, state })}></canvas>
    <h3>${title}</h3>
    <p class="size">${first ? `The original scores ${score(first.original.mean)}` : "Waiting for results"}</p>
    ${plot(`${measure.title} in ${title}. The table below has the figures.`, {
      series,
      shape: "markers",
      x: {
        most: PREDICATE_SETS.length - 1,
        categorical: true,
        format: (index) => PREDICATE_SETS[index]?.name ?? "",
      },
      y: { most: ceiling(all, measure), format: measure.format },
      reference: level === null || isEmpty ? undefined : { y: level, title: "" },
      message: isEmpty ? measure.absence : undefined,
    })}
  </div>`;
}
