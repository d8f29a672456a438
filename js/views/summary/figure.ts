import type { Figure } from "../../canvas/export-figure.js";
import { footerHeight, type LegendEntry } from "../../canvas/legend.js";
import { KINDS, kindColour, type Palette } from "../../canvas/palette.js";
import type { VectorSheet } from "../../canvas/surface.js";
import { listed } from "../../canvas/words.js";
import type { PolicyGraph } from "../../core/graph.js";
import type { Routine } from "../../core/routine.js";
import { caption, legendOf, type Marks, paintSummary, type SummaryLayout } from "./paint.js";

/** The routine as it is saved. */
export function figureOf(
  { width, height, palette }: VectorSheet,
  graph: PolicyGraph,
  layout: SummaryLayout,
  marks: Marks,
): Figure {
  const { routine } = layout;
  const titles = graph.vocabulary.variables.map(({ title }) => `“${title}”`);
  return {
    title: `The routine, by ${listed(titles)}`,
    legend: [
      ...colourLegend(palette, graph, routine),
      ...legendOf(palette, routine, marks),
      { text: "thicker arrows are commoner" },
    ],
    caption: caption(routine, graph),
    band: { top: 0, height: Math.max(1, height - footerHeight(width)) },
    paint(sheet) {
      paintSummary(sheet, graph, layout, marks);
    },
  };
}

/** The values of the first variable that colour some box. */
function colourLegend(
  palette: Palette,
  { vocabulary }: PolicyGraph,
  { stops }: Routine,
): LegendEntry[] {
  const [variable] = vocabulary.variables;
  if (!variable || variable.values.length > KINDS) return [];
  return variable.values.flatMap(({ name, label }, kind) =>
    stops.some(({ state }) => state[variable.name] === name)
      ? { text: label, fill: kindColour(palette, kind) }
      : [],
  );
}
