// The views that a page does not open with, and the Map's controls. Import it on demand.

import { html } from "lit/html.js";
import type { Observations, PolicyGraph } from "policygraph";
import { chooseAxes, type MapAxes, type MapSubject } from "policygraph/views";
import type { Choice } from "./choices.js";
import { select } from "./select.js";
import { axisChoices } from "./view-choices.js";

export { MapView, SummaryView, WholeGraphView } from "policygraph/views";

type Wanted = Pick<MapSubject, "x" | "y">;

/** Choosing axes takes too long to do at every step of an episode. */
const latest = new WeakMap<PolicyGraph, { key: unknown[]; axes: MapAxes }>();

/** Those wanted that the graph has, and the default for the rest. */
export function availableAxes(
  graph: PolicyGraph,
  observations: Observations | null | undefined,
  wanted: Wanted,
): MapAxes {
  const names = axisChoices(graph, observations).map(({ name }) => name);
  const x = names.find((name) => name === wanted.x);
  const y = names.find((name) => name === wanted.y && name !== x);
  const [key, known] = [[observations, x, y], latest.get(graph)];
  if (known?.key.every((part, at) => part === key[at])) return known.axes;
  const axes = chooseAxes({ graph, observations, x, y });
  latest.set(graph, { key, axes });
  return axes;
}

/** Choosing the other axis's column swaps the two. */
export function axesMenus(
  choices: readonly Choice[],
  wanted: Wanted,
  { x, y }: MapAxes,
  onChoose: (axes: MapAxes) => void,
) {
  const lacking = [wanted.x, wanted.y].find((it) => it && !choices.some(({ name }) => name === it));
  const across = (name: string) => onChoose({ x: name, y: name === y ? x : y });
  const up = (name: string) => onChoose({ x: name === x ? (y ?? x) : x, y: name });
  return html`<div class="axes">
    <label ?hidden=${y === null}>Across ${select("Across", choices, x, across)}</label>
    <label ?hidden=${y === null}>Up ${select("Up", choices, y, up)}</label>
    <span role="status">${lacking ? `This graph has no numbers for “${lacking}”.` : ""}</span>
  </div>`;
}
