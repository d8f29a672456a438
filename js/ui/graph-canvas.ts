import { html } from "lit/html.js";
import type {
  GraphLayout,
  Neighbourhood,
  PolicyGraph,
  SimplifyOptions,
  State,
  WhatAnswer,
} from "policygraph";
import { salienceIn } from "policygraph/overcooked";
import {
  HereView,
  type LitStates,
  SummaryView,
  type WholeGraphOptions,
  WholeGraphView,
} from "policygraph/views";
import { callStatus } from "./call-status.js";
import { sceneView } from "./canvases.js";
import type { ViewName } from "./choices.js";
import { iconButton } from "./icons.js";
import { LongCall } from "./long-call.js";
import { summaryVariables } from "./salience.js";

interface ViewSettings extends SimplifyOptions {
  readonly view: ViewName;
  readonly summary?: readonly string[] | null;
  readonly search?: string | null;
}

export interface GraphProps<Settings = ViewSettings> {
  readonly graph: PolicyGraph;
  readonly settings: Settings;
  /** The state asked about, with its likely actions and pooled neighbourhood for the Here view. */
  readonly state: State;
  readonly what: WhatAnswer;
  readonly neighbourhood: Neighbourhood;
  readonly taken?: string | null;
  readonly trail?: () => readonly State[];
  readonly lit?: LitStates | null;
}

export interface GraphHost extends Pick<WholeGraphOptions, "wheel"> {
  readonly refresh: () => void;
  /** Called with the whole or partial state of a node that the visitor chooses. */
  readonly select: (state: State) => void;
}

const ZOOM_STEP = 1.6;
const LAYOUT_WORDS = { running: "Laying out the graph…", again: "Lay it out" };

/** A graph in any of its three views. */
export class GraphCanvas {
  /** The view that was mounted last. */
  view: HereView | SummaryView | WholeGraphView | null = null;
  /** Begun when the Whole graph is first shown, and kept for as long as its graph is. */
  layout: LongCall<GraphLayout> | null = null;
  readonly #host: GraphHost;
  #graph: PolicyGraph | null = null;
  /** The salience of the graph on show, since a view outlives its graph. */
  #salience: ReturnType<typeof salienceIn> = () => 0;
  readonly #onSelect = ({ state }: { state: State }) => this.#host.select(state);

  constructor(host: GraphHost) {
    this.#host = host;
  }

  render(props: GraphProps) {
    const { graph, settings } = props;
    if (graph !== this.#graph) {
      this.dispose();
      [this.#graph, this.#salience] = [graph, salienceIn(graph.vocabulary)];
    }
    if (settings.view === "here") return this.#here(props);
    return settings.view === "summary" ? this.#summary(props) : this.#whole(props);
  }

  /** Frees the layout. The canvas may be rendered again. */
  dispose(): void {
    this.layout?.dispose();
    this.layout = null;
  }

  #adopt<View extends HereView | SummaryView | WholeGraphView>(view: View): View {
    this.view = view;
    return view;
  }

  #here({ graph, what, neighbourhood, taken, lit }: GraphProps) {
    const { vocabulary } = graph;
    const salience = (variable: string, value: string) => this.#salience(variable, value);
    const mount = (canvas: HTMLCanvasElement) =>
      this.#adopt(new HereView(canvas, { salience, onSelect: this.#onSelect }));
    return html`<canvas
      role="group"
      aria-label="The states that follow this one"
      ${sceneView(mount, { neighbourhood, vocabulary, expected: what.actions, taken, lit })}
    ></canvas>`;
  }

  #summary({ graph, settings, state: current, lit }: GraphProps) {
    const variables = summaryVariables(settings.summary, graph.vocabulary);
    const mount = (canvas: HTMLCanvasElement) =>
      this.#adopt(new SummaryView(canvas, { onSelect: this.#onSelect }));
    return html`<canvas
      class="summary"
      role="group"
      aria-label="The routine, as a loop of states"
      ${sceneView(mount, { graph, variables, current, lit })}
    ></canvas>`;
  }

  #whole({ graph, settings, state: current, trail, lit }: GraphProps) {
    const { refresh, select: onSelect, wheel } = this.#host;
    this.layout ??= new LongCall(
      async (controls, use) => use(await graph.layout(controls)),
      refresh,
    );
    const layout = this.layout.result;
    if (!layout)
      return html`<div class="placeholder">${callStatus(this.layout, LAYOUT_WORDS)}</div>`;
    const { minVisits, minCount } = settings;
    const scene = { layout, minVisits, minCount, search: settings.search ?? "", current, lit };
    const mount = (canvas: HTMLCanvasElement) =>
      this.#adopt(new WholeGraphView(canvas, { onSelect, wheel }));
    const view = () => (this.view instanceof WholeGraphView ? this.view : null);
    return html`<div class="map">
      <canvas
        role="application"
        aria-label="The whole graph"
        ${sceneView(mount, { ...scene, trail: trail?.() ?? [] })}
      ></canvas>
      <div class="zoom">
        ${iconButton("plus", "Zoom in", () => view()?.zoomBy(ZOOM_STEP))}
        ${iconButton("minus", "Zoom out", () => view()?.zoomBy(1 / ZOOM_STEP))}
        ${iconButton("fit", "Show it all", () => view()?.fit())}
      </div>
    </div>`;
  }
}
