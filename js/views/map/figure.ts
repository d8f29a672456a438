import type { Figure } from "../../canvas/figure.js";
import { isHighlighted, type LitStates } from "../../canvas/highlight.js";
import { highlightEntry } from "../../canvas/legend.js";
import type { Point } from "../../canvas/shapes.js";
import type { VectorSheet } from "../../canvas/surface.js";
import type { Content } from "./content.js";
import { layOut } from "./layout.js";
import { legendOf, paintMap } from "./paint.js";

/** The Map as it is saved, without the marks of one moment. */
export function mapFigure(
  ruler: VectorSheet,
  [width, height]: Point,
  content: Content,
  highlighted?: LitStates | null,
): Figure {
  const layout = layOut(ruler, content, { left: 0, top: 0, width, height });
  const lit = content.regions.filter(({ state }) => isHighlighted(state, highlighted));
  const legend = legendOf(ruler.palette, content, true);
  if (highlighted && lit.length > 0) legend.push(highlightEntry(ruler.palette, highlighted.label));
  const key =
    content.points.size > 0
      ? "Marks are observed decisions, and each region is shaded by its usual action."
      : "Each cell has its usual action, and that action’s share of the decisions there.";
  const test = content.firstTest && `The first learned test is whether ${content.firstTest}.`;
  return {
    title: content.title,
    legend,
    caption: [key, test, `${content.caption}.`, content.caveat].filter(Boolean).join(" "),
    width,
    band: { top: 0, height },
    paint(sheet) {
      paintMap(sheet, content, layout, { lit, current: [], now: null, active: undefined });
    },
  };
}
