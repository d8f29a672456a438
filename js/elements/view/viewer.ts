import { html, nothing } from "lit/html.js";
import type { PolicyGraph } from "../../core/graph.js";
import { salienceIn } from "../../envs/overcooked/salience.js";
import { oneOf, reading, someOf, text } from "../attributes.js";
import { Chips } from "../parts/chips.js";
import { Questions } from "../parts/questions.js";
import { sizeOf } from "../parts/size.js";
import type { Exhibit, Stage } from "../stage.js";
import { graphFromProperty, graphFromSrc } from "./open-graph.js";
import { Pictures, VIEWS, type ViewName } from "./pictures.js";
import { Walk } from "./walk.js";

const VIEW_NAMES = VIEWS.map(({ name }) => name);
const WHEEL_HINT = html`<span class="wheel">Hold Ctrl or ⌘ to zoom with the wheel.</span>`;

/** @param saved The text of the element's `graph` property, if it has one. */
export async function openViewer(stage: Stage, saved: string | null): Promise<Exhibit> {
  if (saved !== null) return new Viewer(stage, stage.keep(graphFromProperty(saved)));
  const src = text(stage.element, "src");
  if (!src) throw new RangeError("expected a src attribute or a graph property");
  return new Viewer(stage, stage.keep(await graphFromSrc(src, stage.signal)));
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
    const salience = salienceIn(graph.vocabulary);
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
    const { state } = walk.place;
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
        ${this.#chips.template(state, { lead: this.#leadFor(walk), before: walk.trail.at(-1) })}
        ${this.#pictures.template(choice.view, walk)}
        <div class="hint">
          <span>Choose a state to go there. ${choice.view === "whole" ? WHEEL_HINT : nothing}</span>
          <button type="button" class="link" aria-disabled=${walk.trail.length === 0} @click=${back}>Go back</button>
        </div>
      </div>
      ${hidden.includes("questions") ? nothing : this.#questions.template(this.#graph, state)}
    `;
  }

  #leadFor({ place }: Walk): string {
    if (place.substituted) return "Unseen:";
    const isWhole = Object.keys(place.state).length === this.#graph.vocabulary.variables.length;
    return isWhole ? "Here:" : "Wherever:";
  }

  #currentWalk(): Walk {
    const attribute = text(this.#stage.element, "state");
    if (!this.#route || this.#route.attribute !== attribute) {
      const walk = reading(
        this.#stage.element,
        "state",
        () => new Walk(this.#graph, attribute ?? {}),
      );
      this.#route = { attribute, walk };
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
