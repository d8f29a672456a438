import { html, nothing } from "lit/html.js";
import type { PolicyGraph } from "../../core/graph.js";
import { salienceIn } from "../../envs/overcooked/salience.js";
import { oneOf, reading, someOf, text } from "../attributes.js";
import { Chips } from "../parts/chips.js";
import { Questions } from "../parts/questions.js";
import { sizeOf } from "../parts/size.js";
import type { Content, Session } from "../session.js";
import { graphFromProperty, graphFromSrc } from "./open-graph.js";
import { Pictures, VIEWS, type ViewName } from "./pictures.js";
import { StateHistory } from "./state-history.js";

const VIEW_NAMES = VIEWS.map(({ name }) => name);
const WHEEL_HINT = html`<span class="wheel">Hold Ctrl or ⌘ to zoom with the wheel.</span>`;

/** @param saved The text of the element's `graph` property, if it has one. */
export async function openViewer(session: Session, saved: string | null): Promise<Content> {
  if (saved !== null) return new Viewer(session, session.use(graphFromProperty(saved)));
  const src = text(session.element, "src");
  if (!src) throw new RangeError("expected a src attribute or a graph property");
  return new Viewer(session, session.use(await graphFromSrc(src, session.signal)));
}

class Viewer implements Content {
  readonly #session: Session;
  readonly #graph: PolicyGraph;
  readonly #chips: Chips;
  readonly #pictures: Pictures;
  readonly #questions: Questions;
  /** Each is the visitor's to change, until the attribute that it began from changes. */
  #route: { attribute: string | undefined; history: StateHistory } | null = null;
  #choice: { attribute: ViewName | undefined; view: ViewName } | null = null;

  constructor(session: Session, graph: PolicyGraph) {
    const salience = salienceIn(graph.vocabulary);
    this.#session = session;
    this.#graph = graph;
    this.#chips = new Chips(session, graph.vocabulary, { salience, pointable: false });
    this.#questions = new Questions(session, graph.vocabulary);
    this.#pictures = new Pictures(session, graph, salience, (state) => {
      this.#route?.history.goTo(state);
      session.redraw();
    });
  }

  template() {
    const hidden = someOf(this.#session.element, "hide", ["views", "questions"]);
    const [history, choice] = [this.#currentWalk(), this.#currentChoice()];
    const { state } = history.current;
    const tab = ({ name, title }: (typeof VIEWS)[number]) => {
      const choose = () => {
        choice.view = name;
        this.#session.redraw();
      };
      return html`<button type="button" aria-pressed=${choice.view === name} @click=${choose}>${title}</button>`;
    };
    const back = () => {
      history.back();
      this.#session.redraw();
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
        ${this.#chips.template(state, { lead: this.#leadFor(history), before: history.trail.at(-1) })}
        ${this.#pictures.template(choice.view, history)}
        <div class="hint">
          <span>Choose a state to go there. ${choice.view === "whole" ? WHEEL_HINT : nothing}</span>
          <button type="button" class="link" aria-disabled=${history.trail.length === 0} @click=${back}>Go back</button>
        </div>
      </div>
      ${hidden.includes("questions") ? nothing : this.#questions.template(this.#graph, state)}
    `;
  }

  #leadFor({ current }: StateHistory): string {
    if (current.substituted) return "Unseen:";
    const isWhole = Object.keys(current.state).length === this.#graph.vocabulary.variables.length;
    return isWhole ? "Here:" : "Wherever:";
  }

  #currentWalk(): StateHistory {
    const attribute = text(this.#session.element, "state");
    if (!this.#route || this.#route.attribute !== attribute) {
      const history = reading(
        this.#session.element,
        "state",
        () => new StateHistory(this.#graph, attribute ?? {}),
      );
      this.#route = { attribute, history };
    }
    return this.#route.history;
  }

  #currentChoice(): { view: ViewName } {
    const attribute = oneOf(this.#session.element, "view", VIEW_NAMES);
    if (!this.#choice || this.#choice.attribute !== attribute) {
      this.#choice = { attribute, view: attribute ?? "here" };
    }
    return this.#choice;
  }
}
