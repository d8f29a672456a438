import { html, nothing } from "lit/html.js";
import type { State } from "../../base/vocabulary.js";
import type { Neighbourhood } from "../../core/answers.js";
import type { PolicyGraph } from "../../core/graph.js";
import { Chips } from "../../ui/chips.js";
import type { Choice, ViewName } from "../../ui/choices.js";
import { GraphCanvas, type ViewSettings } from "../../ui/graph-canvas.js";
import { tabs } from "../../ui/tabs.js";
import {
  axisChoices,
  colourChoices,
  isWhole,
  naturalColour,
  viewsOf,
} from "../../ui/view-choices.js";
import { graphSize } from "../../ui/words.js";
import { namingAttribute, oneOf, someOf, text } from "../attributes.js";
import { QuestionPanel } from "../question-panel.js";
import { type Content, MOST_CHIPS, type Session, throwIfFailed } from "../session.js";
import { graphFromProperty, graphFromSrc } from "./open-graph.js";
import { StateHistory } from "./state-history.js";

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
  readonly #canvas: GraphCanvas;
  readonly #questions: QuestionPanel;
  /** The visitor's state and view. Each is reset when the attribute that it began from changes. */
  #visited: { attribute: string | undefined; history: StateHistory } | null = null;
  #choice: { attributes: string; settings: ViewSettings } | null = null;

  readonly #adjust = (changes: Partial<ViewSettings>) => {
    if (this.#choice) this.#choice.settings = { ...this.#choice.settings, ...changes };
    this.#session.refresh();
  };

  constructor(session: Session, graph: PolicyGraph) {
    const { refresh } = session;
    const select = (state: State) => {
      this.#visited?.history.goTo(state);
      refresh();
    };
    this.#session = session;
    this.#graph = graph;
    this.#chips = new Chips(refresh);
    this.#canvas = session.use(
      new GraphCanvas({ refresh, select, adjust: this.#adjust, wheel: "scroll" }),
    );
    this.#questions = new QuestionPanel(graph.vocabulary, refresh);
  }

  render() {
    const { element, refresh } = this.#session;
    const hidden = someOf(element, "hide", ["views", "questions"]);
    const [graph, history, choice] = [this.#graph, this.#currentHistory(), this.#currentChoice()];
    const { current: neighbourhood, trail } = history;
    const { state } = neighbourhood;
    const situation = { graph, state, neighbourhood, what: graph.what(state) };
    const { view } = choice;
    if (view === "whole") throwIfFailed(this.#canvas.layout);
    const choose = (chosen: ViewName) =>
      this.#adjust({ view: chosen, colour: choice.colour ?? naturalColour(graph) });
    const back = () => {
      history.back();
      refresh();
    };
    const chips = { limit: MOST_CHIPS, lead: this.#leadFor(neighbourhood), before: trail.at(-1) };
    return html`
      <div class="pane graph ${view}">
        <div class="heading">
          ${hidden.includes("views") ? html`<b>Policy graph</b>` : tabs("View of the graph", viewsOf(graph), view, choose)}
          <span class="size">${graphSize(graph.stats)}</span>
        </div>
        ${this.#chips.render(graph.vocabulary, state, { ...chips, pointable: false, graph })}
        ${this.#canvas.render({ ...situation, settings: choice, trail: () => trail })}
        <div class="hint">
          <span>Choose a state to go there. ${view === "whole" ? WHEEL_HINT : nothing}</span>
          <button type="button" class="link" aria-disabled=${trail.length === 0} @click=${back}>Go back</button>
        </div>
      </div>
      ${hidden.includes("questions") ? nothing : this.#questions.render(situation)}
    `;
  }

  #leadFor({ substituted, state }: Neighbourhood): string {
    if (substituted) return "Unseen:";
    return isWhole(this.#graph.vocabulary, state) ? "Here:" : "Wherever:";
  }

  #currentHistory(): StateHistory {
    const { element } = this.#session;
    const attribute = text(element, "state");
    if (!this.#visited || this.#visited.attribute !== attribute) {
      const start = () => new StateHistory(this.#graph, attribute ?? {});
      this.#visited = { attribute, history: namingAttribute(element, "state", start) };
    }
    return this.#visited.history;
  }

  #currentChoice(): ViewSettings {
    const graph = this.#graph;
    const read = <Name extends string>(attribute: string, choices: readonly Choice<Name>[]) =>
      oneOf(
        this.#session.element,
        attribute,
        choices.map(({ name }) => name),
      );
    const settings = {
      view: read("view", viewsOf(graph)) ?? "here",
      x: read("x", axisChoices(graph)),
      y: read("y", axisChoices(graph)),
      colour: read(
        "colour",
        colourChoices(graph.vocabulary, text(this.#session.element, "colour") ?? ""),
      ),
    };
    const attributes = JSON.stringify(settings);
    if (this.#choice?.attributes !== attributes) this.#choice = { attributes, settings };
    return this.#choice.settings;
  }
}
