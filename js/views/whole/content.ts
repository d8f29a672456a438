import type { State } from "../../base/vocabulary.js";
import type { LitStates } from "../../canvas/highlight.js";
import { counted, percent, someOf } from "../../canvas/words.js";
import type { GraphLayout, SimplifyOptions } from "../../core/layout.js";
import type { DescribeState } from "../state-words.js";
import { type Area, boundsOf } from "./camera.js";
import { type Colouring, colouringOf, isSameColour, type NodeColour } from "./colouring.js";
import type { Drawing } from "./drawing.js";
import type { Overlay } from "./overlay.js";
import { search } from "./search.js";

/** What a `WholeGraphView` shows. */
export interface WholeGraphScene extends SimplifyOptions {
  /** From `graph.layout()`. */
  readonly layout: GraphLayout;
  /** The state to mark in red. */
  readonly current?: State | null;
  /** The states that led to the current one, the oldest first. */
  readonly trail?: readonly State[];
  /** Only whole states are lit. A search takes its place. */
  readonly lit?: LitStates | null;
  /** Words from the values' labels, with commas between values: `holding onion, cooking`. */
  readonly search?: string;
  /** By default the first variable, or in a learned graph the usual action. */
  readonly colour?: NodeColour | undefined;
  /** Gives learned states their short labels. */
  readonly describe?: DescribeState | undefined;
}

/** All that is computed from a scene before it is painted. */
export interface Content {
  readonly scene: WholeGraphScene;
  readonly drawing: Drawing;
  readonly overlay: Overlay;
  readonly bounds: Area;
  /** The nodes on show that the search found or, without one, that are lit. */
  readonly highlighted: Uint32Array | null;
}

/** Up to this many highlights go in the overlay, so that changing them leaves the bitmap valid. */
const MOST_LIT_IN_OVERLAY = 30;

/** Reuses all that it can of the last scene's content, since a game shows a scene at every step. */
export function contentOf(scene: WholeGraphScene, last: Content | null): Content {
  const { layout, search: query = "", lit } = scene;
  const unchanged = (...keys: (keyof WholeGraphScene)[]) =>
    keys.every((key) => last?.scene[key] === scene[key]);
  const sameNodes = last && unchanged("layout", "minVisits", "minCount") ? last : null;
  const kept = sameNodes?.drawing.kept ?? layout.simplify(scene);
  const sameColours = isSameColour(last?.scene.colour, scene.colour) ? sameNodes : null;
  const colouring = sameColours?.drawing.colouring ?? colouringOf(layout, scene.colour);

  const searching = query.trim() !== "";
  const highlighted =
    sameNodes && unchanged("search") && (searching || unchanged("lit"))
      ? sameNodes.highlighted
      : searching
        ? search(layout, kept.nodes, query, scene.describe)
        : litAmong(layout, kept.nodes, lit);
  const marked = searching || (highlighted?.length ?? 0) > MOST_LIT_IN_OVERLAY ? highlighted : null;

  const current = scene.current ? layout.nodeOf(scene.current) : null;
  const found = counted(highlighted?.length ?? 0, "match", "matches");
  const overlay = {
    current,
    trail: [...(scene.trail ?? []).map((state) => layout.nodeOf(state)), current],
    lit: (marked ? null : highlighted) ?? [],
    groups: sameColours?.overlay.groups ?? groupsAmong(colouring, kept.nodes),
    highlightLabel: searching ? found : lit && highlighted?.length ? lit.label : null,
    caption:
      `Showing ${someOf(kept.nodes.length, layout.nodes.share.length, "state")}, ` +
      `${counted(kept.links.length, "link")}, ${percent(kept.shown)} of the steps`,
  };
  return {
    scene,
    drawing:
      sameColours?.drawing.marked === marked
        ? sameColours.drawing
        : { layout, kept, colouring, marked },
    overlay,
    bounds: sameNodes?.bounds ?? boundsOf(layout, kept.nodes),
    highlighted,
  };
}

/** The nodes on show as the keyboard goes through them: those highlighted, then the others. */
export function readingOrder({ drawing, highlighted }: Content): number[] {
  return [...new Set([...(highlighted ?? []), ...drawing.kept.nodes])];
}

function litAmong(layout: GraphLayout, nodes: Uint32Array, lit: LitStates | null | undefined) {
  if (!lit) return null;
  const isLit = new Uint8Array(layout.nodes.share.length);
  for (const state of lit.states) {
    const node = layout.nodeOf(state);
    if (node !== null) isLit[node] = 1;
  }
  return nodes.filter((node) => isLit[node]);
}

function groupsAmong({ title, groupOf }: Colouring, nodes: Uint32Array): number[] {
  return title === null ? [] : [...new Set(Array.from(nodes, groupOf))].sort((a, b) => a - b);
}
