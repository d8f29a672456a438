// What the nodes' colours mean. Another way to colour them is another case of `colouringOf`.

import { invalid, oneOf } from "../../base/check.js";
import { VALUES } from "../../base/internal.js";
import { KINDS, kindColour, type Palette } from "../../canvas/palette.js";
import { isTree } from "../../canvas/states.js";
import type { GraphLayout } from "../../core/layout.js";
import { actionMarker, type Marker } from "../actions.js";

/** By each state's usual action, or by its value of a variable that has eight values or fewer. */
export type NodeColour = "action" | { readonly variable: string };

/** Sorts the nodes into numbered groups. */
export interface Colouring {
  /** What follows "coloured by". Null if all nodes look alike. */
  readonly title: string | null;
  groupOf(node: number): number;
  label(group: number): string;
  marker(palette: Palette, group: number): Marker;
}

export function colouringOf(layout: GraphLayout, colour: NodeColour | undefined): Colouring {
  const { variables, actions } = layout.vocabulary;
  if (colour === "action" || (colour === undefined && isTree(layout.vocabulary))) {
    return {
      title: "usual action",
      groupOf: (node) => layout.nodes.action[node] ?? -1,
      label: (group) => actions[group]?.phrase ?? "no action",
      marker: (palette, group) => actionMarker(palette, group, actions.length),
    };
  }
  if (colour !== undefined && typeof colour?.variable !== "string") {
    throw invalid("colour", colour, '"action", or an object such as { variable: "door" }');
  }
  const names = variables.map(({ name }) => name);
  const position = colour ? names.indexOf(oneOf("colour.variable", colour.variable, names)) : 0;
  const { title = "", values = [] } = variables[position] ?? {};
  const isColoured = values.length <= KINDS;
  return {
    title: isColoured ? `“${title}”` : null,
    groupOf: (node) => (isColoured ? (layout[VALUES][node * names.length + position] ?? 0) : -1),
    label: (group) => values[group]?.label ?? "",
    marker: (palette, group) => ({ colour: kindColour(palette, group), shape: 0 }),
  };
}
