import type { PolicyGraph } from "../../core/graph.js";
import type { Routine } from "../../core/routine.js";
import { footerHeight, type KeyEntry } from "../key.js";
import { KINDS, kindColour, type Palette } from "../palette.js";
import type { Figure } from "../picture.js";
import type { VectorSheet } from "../surface.js";
import { listed } from "../words.js";
import { caption, keyOf, type Marks, type Plan, paintSummary } from "./paint.js";

/** The routine as it is saved. */
export function figureOf(
  { width, height, palette }: VectorSheet,
  graph: PolicyGraph,
  plan: Plan,
  marks: Marks,
): Figure {
  const { routine } = plan;
  const titles = graph.vocabulary.variables.map(({ title }) => `“${title}”`);
  return {
    title: `The routine, by ${listed(titles)}`,
    key: [
      ...colourKey(palette, graph, routine),
      ...keyOf(palette, routine, marks),
      { text: "thicker arrows are commoner" },
    ],
    caption: caption(routine, graph),
    band: { top: 0, height: Math.max(1, height - footerHeight(width)) },
    paint(sheet) {
      paintSummary(sheet, graph, plan, marks);
    },
  };
}

/** The values of the first variable that colour some box. */
function colourKey(palette: Palette, { vocabulary }: PolicyGraph, { stops }: Routine): KeyEntry[] {
  const [variable] = vocabulary.variables;
  if (!variable || variable.values.length > KINDS) return [];
  return variable.values.flatMap(({ name, label }, kind) =>
    stops.some(({ state }) => state[variable.name] === name)
      ? { text: label, fill: kindColour(palette, kind) }
      : [],
  );
}
