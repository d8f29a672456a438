import { html, nothing } from "lit";
import type { GraphLayout, Neighbourhood, PolicyGraph, State } from "policygraph";
import { salienceIn } from "policygraph/overcooked";
import {
  HereView,
  type LitStates,
  type PictureFormat,
  SummaryView,
  WholeGraphView,
} from "policygraph/views";
import { callStatus } from "../../../js/ui/call-status.js";
import { sceneView } from "../../../js/ui/canvases.js";
import { VIEWS } from "../../../js/ui/choices.js";
import { type IconName, icon } from "../../../js/ui/icons.js";
import { LongCall, messageOf } from "../../../js/ui/long-call.js";
import { tabs } from "../../../js/ui/tabs.js";
import { type GraphSettings, summaryVariables } from "../settings/graph.js";
import { download } from "../storage/download.js";
import { type Adjust, summaryPicker, wholeGraphTools } from "./graph-tools.js";

export interface GraphPanelProps {
  readonly graph: PolicyGraph;
  readonly settings: GraphSettings;
  /** The state asked about, and its pooled neighbourhood for the Here view. */
  readonly state: State;
  readonly neighbourhood: Neighbourhood;
  readonly taken?: string | null;
  readonly trail?: () => readonly State[];
  readonly lit?: LitStates | null;
}

export interface GraphPanelHost {
  refresh(): void;
  readonly adjust: Adjust;
  /** Called with the whole or partial state of a node that the visitor chooses. */
  select(state: State): void;
  notify(notice: string): void;
}

const ZOOM_STEP = 1.6;
const LAYOUT_WORDS = { running: "Laying out the graph…", again: "Lay it out" };

/** A graph in any of its three views, with their controls. It goes inside a card. */
export class GraphPanel {
  readonly #host: GraphPanelHost;
  #view: HereView | SummaryView | WholeGraphView | null = null;
  /** That of the graph on show, since a view outlives its graph. */
  #salience: ReturnType<typeof salienceIn> = () => 0;
  /** Begun when the Whole graph is first shown, and kept for as long as its graph is. */
  #layout: { graph: PolicyGraph; call: LongCall<GraphLayout> } | null = null;

  constructor(host: GraphPanelHost) {
    this.#host = host;
  }

  viewSwitch({ view }: GraphSettings) {
    return tabs("View of the graph", VIEWS, view, (name) => this.#host.adjust({ view: name }));
  }

  /** `title` names the files. */
  pictureButtons(title: string, props: GraphPanelProps | null) {
    const ready = props && (props.settings.view !== "whole" || this.#layout?.call.result);
    const save = (format: PictureFormat) => html`<button
      type="button"
      class="link"
      aria-label="Save as ${format.toUpperCase()}"
      title="Save this picture"
      ?disabled=${!ready}
      @click=${() => this.#save(title, format)}
    >${format.toUpperCase()}</button>`;
    return html`<div class="picture-buttons">
      ${icon("save")} ${save("png")} ${save("svg")}
      ${document.fullscreenEnabled ? iconButton("enlarge", "Full screen", toggleFullScreen) : nothing}
    </div>`;
  }

  /** Call it at every render, with null while there is no graph. */
  body(props: GraphPanelProps | null) {
    if (this.#layout?.graph !== props?.graph) this.dispose();
    if (!props) return nothing;
    if (props.settings.view === "here") return this.#here(props);
    return props.settings.view === "summary" ? this.#summary(props) : this.#whole(props);
  }

  dispose(): void {
    this.#layout?.call.dispose();
    this.#layout = null;
  }

  #adopt<View extends HereView | SummaryView | WholeGraphView>(view: View): View {
    this.#view = view;
    return view;
  }

  #here({ graph, state, neighbourhood, taken = null, lit = null }: GraphPanelProps) {
    const { vocabulary } = graph;
    const expected = graph.what(state).actions;
    this.#salience = salienceIn(vocabulary);
    const salience = (variable: string, value: string) => this.#salience(variable, value);
    const onSelect = ({ state }: { state: State }) => this.#host.select(state);
    const mount = (canvas: HTMLCanvasElement) =>
      this.#adopt(new HereView(canvas, { salience, onSelect }));
    return html`<canvas
      role="group"
      aria-label="The states that follow this one"
      ${sceneView(mount, { neighbourhood, vocabulary, expected, taken, lit })}
    ></canvas>`;
  }

  #summary({ graph, settings, state: current, lit = null }: GraphPanelProps) {
    const onSelect = ({ state }: { state: State }) => this.#host.select(state);
    const mount = (canvas: HTMLCanvasElement) => this.#adopt(new SummaryView(canvas, { onSelect }));
    const variables = summaryVariables(settings, graph.vocabulary);
    return html`
      ${summaryPicker(settings, graph.vocabulary, this.#host.adjust)}
      <canvas
        class="summary"
        role="group"
        aria-label="The routine, as a loop of states"
        ${sceneView(mount, { graph, variables, current, lit })}
      ></canvas>
    `;
  }

  #whole({ graph, settings, state: current, trail, lit = null }: GraphPanelProps) {
    const { call } = this.#layout ?? this.#layOut(graph);
    const layout = call.result;
    if (!layout) {
      const retry = () => {
        this.dispose();
        this.#host.refresh();
      };
      return html`<div class="placeholder">${callStatus(call, LAYOUT_WORDS, retry)}</div>`;
    }
    const onSelect = (state: State) => this.#host.select(state);
    const mount = (canvas: HTMLCanvasElement) =>
      this.#adopt(new WholeGraphView(canvas, { onSelect }));
    const { minVisits, minCount } = settings;
    const scene = { layout, minVisits, minCount, search: settings.search ?? "", current, lit };
    const view = () => (this.#view instanceof WholeGraphView ? this.#view : null);
    return html`
      ${wholeGraphTools(settings, layout, this.#host.adjust)}
      <div class="map">
        <canvas
          role="application"
          aria-label="The whole graph"
          ${sceneView(mount, { ...scene, trail: trail?.() ?? [] })}
        ></canvas>
        <div class="zoom">
          ${iconButton("plus", "Zoom in", () => view()?.zoomBy(ZOOM_STEP))}
          ${iconButton("minus", "Zoom out", () => view()?.zoomBy(1 / ZOOM_STEP))}
          ${iconButton("whole", "Show it all", () => view()?.fit())}
        </div>
      </div>
    `;
  }

  #layOut(graph: PolicyGraph) {
    const call = new LongCall(
      async (controls, use) => use(await graph.layout(controls)),
      () => this.#host.refresh(),
    );
    this.#layout = { graph, call };
    return this.#layout;
  }

  async #save(title: string, format: PictureFormat): Promise<void> {
    try {
      const picture = await this.#view?.export(format);
      if (picture) download(title, format, new Uint8Array(await picture.arrayBuffer()));
    } catch (error) {
      this.#host.notify(`The picture could not be saved: ${messageOf(error)}`);
    }
  }
}

function iconButton(name: IconName, label: string, onClick: (event: Event) => void) {
  return html`<button type="button" class="icon-button" aria-label=${label} title=${label} @click=${onClick}>
    ${icon(name)}
  </button>`;
}

function toggleFullScreen({ target }: Event): void {
  if (document.fullscreenElement) document.exitFullscreen();
  else (target as Element).closest(".card")?.requestFullscreen();
}
