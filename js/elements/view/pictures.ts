import { html } from "lit/html.js";
import type { State } from "../../base/vocabulary.js";
import type { PolicyGraph } from "../../core/graph.js";
import type { GraphLayout } from "../../core/layout.js";
import { HereView, SummaryView, WholeGraphView } from "../../views/index.js";
import { iconButton } from "../parts/icon-button.js";
import { Job } from "../parts/job.js";
import { Picture } from "../parts/picture.js";
import { ROUTINE, type Salience } from "../parts/salience.js";
import type { Session } from "../session.js";
import type { StateHistory } from "./state-history.js";

export const VIEWS = [
  { name: "here", title: "Here" },
  { name: "summary", title: "Summary" },
  { name: "whole", title: "Whole graph" },
] as const;

export type ViewName = (typeof VIEWS)[number]["name"];

const ZOOM_STEP = 1.6;

/** One graph, drawn in any of three ways. */
export class Pictures {
  readonly #session: Session;
  readonly #graph: PolicyGraph;
  readonly #summaryVariables: readonly string[];
  readonly #here;
  readonly #summary;
  readonly #whole;
  /** Begun when the whole graph is first shown. */
  #layout: Job<GraphLayout> | null = null;

  constructor(
    session: Session,
    graph: PolicyGraph,
    salience: Salience,
    goTo: (state: State) => void,
  ) {
    this.#session = session;
    this.#graph = graph;
    const names = graph.vocabulary.variables.map(({ name }) => name);
    const routine = names.filter((name) => salience(name, "") >= ROUTINE);
    this.#summaryVariables = routine.length > 0 ? routine : names.slice(0, 2);

    const onSelect = ({ state }: { state: State }) => goTo(state);
    this.#here = new Picture(session, "group", (it) => new HereView(it, { salience, onSelect }));
    this.#summary = new Picture(session, "group", (it) => new SummaryView(it, { onSelect }));
    this.#whole = new Picture(
      session,
      "application",
      (it) => new WholeGraphView(it, { onSelect: goTo, wheel: "scroll" }),
    );
  }

  template(view: ViewName, { current: neighbourhood, trail }: StateHistory) {
    const graph = this.#graph;
    const current = neighbourhood.state;
    if (view === "here") {
      const expected = graph.what(current).actions;
      this.#here.view.show({ neighbourhood, vocabulary: graph.vocabulary, expected });
      return this.#here.labelled("The states that follow this one");
    }
    if (view === "summary") {
      this.#summary.view.show({ graph, variables: this.#summaryVariables, current });
      return this.#summary.labelled("The routine, as a loop of states");
    }

    this.#layout ??= new Job(this.#session, "Laying out the graph…", (work) => graph.layout(work));
    const layout = this.#layout.result();
    if (!layout) return this.#layout.progress();
    const map = this.#whole.view;
    map.show({ layout, current, trail });
    return html`<div class="map">
      ${this.#whole.labelled("The whole graph")}
      <div class="zoom">
        ${iconButton("plus", "Zoom in", () => map.zoomBy(ZOOM_STEP))}
        ${iconButton("minus", "Zoom out", () => map.zoomBy(1 / ZOOM_STEP))}
      </div>
    </div>`;
  }
}
