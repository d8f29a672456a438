import type { Figure } from "../../canvas/figure.js";
import { highlightEntry, type LegendEntry } from "../../canvas/legend.js";
import type { VectorSheet } from "../../canvas/surface.js";
import type { Diagram } from "./diagram.js";
import { FOOTER, measure, paintDiagram } from "./paint.js";

/** The diagram as it is saved, without the marks of one moment: the word "here" and the checkmark. */
export function hereFigure({ width, height, palette }: VectorSheet, live: Diagram): Figure {
  const { scope, outcomes, litLabel } = live;
  const lanes = live.lanes.map((lane) => ({ ...lane, taken: false }));
  // The title says if the state is unseen, so its disc is the legend's plain red in any case.
  const diagram = { ...live, lanes, substituted: false, scope: { ...scope, mark: "" } };

  const ring = (text: string, outline: string) => ({ text, fill: palette.paper, outline });
  const legend: LegendEntry[] = [{ text: "the state in the title", fill: palette.now }];
  const changes = outcomes.flatMap(({ successor }) => successor?.changes.length ?? []);
  if (changes.some((count) => count === 0)) legend.push(ring("the same state next", palette.now));
  if (changes.some((count) => count > 0)) legend.push(ring("another state next", palette.flow));
  if (outcomes.some(({ lit }) => lit)) legend.push(highlightEntry(palette, litLabel));
  legend.push({ text: "% and line width: share of the decisions" });

  return {
    title: scope.title,
    legend,
    caption: [scope.caption, scope.definition].filter(Boolean).join(". "),
    band: { top: 0, height: Math.max(1, height - FOOTER) },
    paint(sheet) {
      const geometry = measure(width, height, diagram);
      paintDiagram(sheet, geometry, diagram, { from: diagram, arrived: 1 }, undefined);
    },
  };
}
