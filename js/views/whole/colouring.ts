// What the nodes' colours mean. Another way to colour them is another case of `colouringOf`.

import { invalid, oneOf } from "../../base/check.js";
import { VALUES } from "../../base/internal.js";
import { KINDS, kindColour, type Palette } from "../../canvas/palette.js";
import { isTree } from "../../canvas/states.js";
import { counted, rounded } from "../../canvas/words.js";
import type { Failure, StateRisk } from "../../core/episodes/types.js";
import type { GraphLayout } from "../../core/layout.js";
import { actionMarker, type Marker } from "../actions.js";

/** By each state's usual action, its value of a variable that has eight values or fewer, or its risk. */
export type NodeColour = "action" | { readonly variable: string } | RiskColour;

/** Colours each state by the share of the episodes through it that fail. */
export interface RiskColour {
  /** From `episodes.risk`. */
  readonly risk: readonly StateRisk[];
  /** The one that `risk` is of, which a saved picture names. */
  readonly failure: Failure;
}

/** Sorts the nodes into numbered groups. */
export interface Colouring {
  /** What follows "coloured by". Null if all nodes look alike. */
  readonly title: string | null;
  groupOf(node: number): number;
  label(group: number): string;
  marker(palette: Palette, group: number): Marker;
  /** What the colour says of one node, where its labels do not. */
  detail?(node: number): string;
}

/** With fewer, the 95% interval of a share spans most of the bands. */
const FEWEST_EPISODES = 10;

/** Each reaches up to the next one's `from`. */
const RISK_BANDS = [
  { from: 0, label: "under 10% fail", colour: "action-1", shape: 4 },
  { from: 0.1, label: "10–30%", colour: "action-7", shape: 1 },
  { from: 0.3, label: "30–60%", colour: "action-3", shape: 2 },
  { from: 0.6, label: "60% or more", colour: "kind-5", shape: 6 },
] as const;

/** A list of risks is too long to compare at every step of a game. */
export function isSameColour(a: NodeColour | undefined, b: NodeColour | undefined): boolean {
  if (isRisk(a) || isRisk(b)) return isRisk(a) && isRisk(b) && a.risk === b.risk;
  return JSON.stringify(a) === JSON.stringify(b);
}

function isRisk(colour: NodeColour | undefined): colour is RiskColour {
  return Array.isArray((colour as RiskColour | undefined)?.risk);
}

function riskColouring(layout: GraphLayout, { risk, failure }: RiskColour): Colouring {
  const byNode = new Map(risk.map((it) => [layout.nodeOf(it.state), it]));
  const [noun, nouns, meaning] =
    typeof failure === "object"
      ? ["stretch", "stretches", `${failure.stalledFor} steps with no progress`]
      : ["episode", "episodes", failure];
  return {
    title: `the share of ${nouns} through a state that fail (${meaning})`,
    groupOf(node) {
      const { failures = 0, episodes = 0 } = byNode.get(node) ?? {};
      if (episodes < FEWEST_EPISODES) return RISK_BANDS.length;
      return RISK_BANDS.findLastIndex(({ from }) => failures / episodes >= from);
    },
    label: (group) => RISK_BANDS[group]?.label ?? `under ${FEWEST_EPISODES} ${nouns}`,
    marker(palette, group) {
      const { colour = "muted", shape = 0 } = RISK_BANDS[group] ?? {};
      return { colour: palette[colour], shape };
    },
    detail(node) {
      const { failures = 0, episodes = 0 } = byNode.get(node) ?? {};
      return `${rounded(failures)} of ${counted(episodes, noun, nouns)} through it failed`;
    },
  };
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
  if (isRisk(colour)) return riskColouring(layout, colour);
  if (colour !== undefined && typeof colour?.variable !== "string") {
    throw invalid(
      "colour",
      colour,
      '"action", or an object such as { variable: "door" } or { risk }',
    );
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
