import { html, nothing } from "lit/html.js";
import { PolicyGraph } from "../../graph.js";
import { oneOf, someOf, text } from "../attributes.js";
import { Chips } from "../parts/chips.js";
import { Questions } from "../parts/questions.js";
import { equalSalience, kitchenSalience } from "../parts/salience.js";
import { sizeOf } from "../parts/size.js";
import type { Exhibit, Stage } from "../stage.js";
import { fetchGraph } from "./fetch-graph.js";
import { Pictures, VIEWS, type ViewName } from "./pictures.js";
import { Walk } from "./walk.js";

const VIEW_NAMES = VIEWS.map(({ name }) => name);

/** @param saved The text of the element's `graph` property, if it has one. */
export async function openViewer(stage: Stage, saved: string | null): Promise<Exhibit> {
  if (saved !== null) return new Viewer(stage, stage.keep(PolicyGraph.load(saved)));
  const src = text(stage.element, "src");
  if (!src) throw new RangeError("expected a src attribute or a graph property");
  return new Viewer(stage, stage.keep(await fetchGraph(src, stage.signal)));
}

class Viewer implements Exhibit {
  readonly #stage: Stage;
  readonly #graph: PolicyGraph;
  readonly #chips: Chips;
  readonly #pictures: Pictures;
  readonly #questions: Questions;
  /** Each is the visitor's to change, until the attribute that it began from changes. */
  #route: { attribute: string | undefined; walk: Walk } | null = null;
  #choice: { attribute: ViewName | undefined; view: ViewName } | null = null;

  constructor(stage: Stage, graph: PolicyGraph) {
    const isKitchen = graph.sources.some(
      ({ settings }) => "kitchen" in settings || settings.environment === "overcooked",
    );
    const salience = isKitchen ? kitchenSalience : equalSalience;
    this.#stage = stage;
    this.#graph = graph;
    this.#chips = new Chips(stage, graph.vocabulary, { salience, pointable: false });
    this.#questions = new Questions(stage, graph.vocabulary);
    this.#pictures = new Pictures(stage, graph, salience, (state) => {
      this.#route?.walk.goTo(state);
      stage.redraw();
    });
  }

  template() {
    const hidden = someOf(this.#stage.element, "hide", ["views", "questions"]);
    const [walk, choice] = [this.#currentWalk(), this.#currentChoice()];
    const { asked, state } = walk.place;
    const tab = ({ name, title }: (typeof VIEWS)[number]) => {
      const choose = () => {
        choice.view = name;
        this.#stage.redraw();
      };
      return html`<button type="button" aria-pressed=${choice.view === name} @click=${choose}>${title}</button>`;
    };
    const back = () => {
      walk.back();
      this.#stage.redraw();
    };
    return html`
      <div class="pane graph ${choice.view}">
        <div class="heading">
          ${
            hidden.includes("views")
              ? html`<b>Policy graph</b>`
              : html`<div class="tabs" role="group" aria-label="View of the graph">${VIEWS.map(tab)}</div>`
          }
          ${sizeOf(this.#graph)}
        </div>
        ${this.#chips.template(state, typeof asked === "string" ? "Nearest:" : "Here:")}
        ${this.#pictures.template(choice.view, walk)}
        <div class="hint">
          Choose a state to go there.
          <button type="button" class="link" aria-disabled=${walk.trail.length === 0} @click=${back}>Go back</button>
        </div>
      </div>
      ${hidden.includes("questions") ? nothing : this.#questions.template(this.#graph, asked, true)}
    `;
  }

  #currentWalk(): Walk {
    const attribute = text(this.#stage.element, "state");
    if (!this.#route || this.#route.attribute !== attribute) {
      this.#route = { attribute, walk: new Walk(this.#graph, attribute ?? {}) };
    }
    return this.#route.walk;
  }

  #currentChoice(): { view: ViewName } {
    const attribute = oneOf(this.#stage.element, "view", VIEW_NAMES);
    if (!this.#choice || this.#choice.attribute !== attribute) {
      this.#choice = { attribute, view: attribute ?? "here" };
    }
    return this.#choice;
  }
}
