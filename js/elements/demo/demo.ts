import { html, nothing } from "lit/html.js";
import type { State } from "../../base/vocabulary.js";
import type { PolicyGraph } from "../../core/graph.js";
import type { Frame } from "../../envs/overcooked/game.js";
import { salienceIn } from "../../envs/overcooked/salience.js";
import type { KitchenState } from "../../envs/overcooked/state.js";
import { describeKitchen, HereView, KitchenView } from "../../views/index.js";
import { someOf } from "../attributes.js";
import { Chips } from "../parts/chips.js";
import { Job } from "../parts/job.js";
import { Picture } from "../parts/picture.js";
import { Questions } from "../parts/questions.js";
import { sizeOf } from "../parts/size.js";
import type { Content, Session } from "../session.js";
import { Playback, STEP_DURATION } from "./playback.js";
import { openSubject, type Subject } from "./subject.js";
import { titleOf } from "./words.js";

export async function openDemo(session: Session): Promise<Content> {
  return new Demo(session, await openSubject(session));
}

class Demo implements Content {
  readonly #session: Session;
  readonly #subject: Subject;
  readonly #fit: Job<PolicyGraph>;
  readonly #playback: Playback;
  readonly #chips: Chips;
  readonly #questions: Questions;
  readonly #kitchen;
  readonly #here;
  /** A kitchen from another game, shown for a successor that the visitor chose. */
  #example: { readonly kitchen: KitchenState; readonly before: State } | null = null;

  constructor(session: Session, subject: Subject) {
    const { vocabulary } = subject.discretizer;
    const salience = salienceIn(vocabulary);
    this.#session = session;
    this.#subject = subject;
    this.#playback = session.use(new Playback(session, subject.frames, () => this.#backToGame()));
    this.#chips = new Chips(session, vocabulary, { salience, pointable: true });
    this.#questions = new Questions(session, vocabulary, (question) => {
      // The answer is about one moment, and too long to read on the move.
      if (question === "why-not") this.#playback.playing = false;
    });
    this.#kitchen = new Picture(session, "img", (canvas) => new KitchenView(canvas));
    this.#here = new Picture(session, "group", (canvas) => {
      const onSelect = ({ state }: { state: State }) => this.#showExample(state);
      return new HereView(canvas, { salience, onSelect });
    });
    this.#fit = new Job(session, "Building the graph…", subject.fit);
  }

  template() {
    const hidden = someOf(this.#session.element, "hide", ["playback", "graph", "questions"]);
    const { step, playing } = this.#playback;
    const graph = this.#fit.result();
    const state = this.#state;
    const moment = { playing, taken: this.#actionAt(step), takenBefore: this.#actionAt(step - 1) };
    this.#playback.keepTime();

    return html`
      <div class="panes">
        ${this.#kitchenPane(this.#frame, state, !hidden.includes("playback"))}
        ${hidden.includes("graph") ? nothing : this.#graphPane(state, moment.taken)}
      </div>
      ${hidden.includes("questions") ? nothing : this.#questions.template(graph, state, moment)}
    `;
  }

  get #frame(): Frame {
    const { step } = this.#playback;
    const frame = this.#subject.frames[step];
    if (!frame) throw new RangeError(`the game has no step ${step}`);
    return frame;
  }

  /** Of the kitchen on show. */
  get #state(): State {
    const { discretizer, player } = this.#subject;
    return discretizer.describe(this.#example?.kitchen ?? this.#frame.state, player);
  }

  /** The name of the cook's action at a step of the game, or null while an example is on show. */
  #actionAt(step: number): string | null {
    const { frames, player, discretizer } = this.#subject;
    const action = this.#example ? undefined : frames[step]?.actions?.[player];
    return action === undefined ? null : (discretizer.vocabulary.actions[action]?.name ?? null);
  }

  #kitchenPane(frame: Frame, state: State, allControls: boolean) {
    const { kitchen, discretizer, player, frames } = this.#subject;
    const { step, advanced } = this.#playback;
    const shown = this.#example?.kitchen ?? frame.state;
    const pointed = this.#chips.pointedIn(state);
    const cell = pointed && discretizer.locate(shown, player)[pointed];
    const before = advanced && !this.#example ? frames[step - 1] : undefined;
    this.#kitchen.view.show(
      {
        grid: kitchen.grid,
        state: shown,
        watched: player,
        expected: this.#fit.result()?.what(state).actions ?? [],
        highlighted: cell ? [cell] : [],
      },
      before && { from: before.state, duration: STEP_DURATION, reward: frame.score - before.score },
    );
    const leaveExample = () => {
      // The link is about to go, and would take the keyboard's place in the page with it.
      this.#session.element.shadowRoot?.querySelector<HTMLElement>(".play")?.focus();
      this.#backToGame();
    };
    return html`<div class="pane kitchen">
      <div class="heading">
        <b>${this.#example ? "One such kitchen" : titleOf(this.#subject)}</b>
        ${
          this.#example
            ? html`<button type="button" class="link" @click=${leaveExample}>Back to the game</button>`
            : html`<span class="clock">step <b>${step}</b> · score <b>${frame.score}</b></span>`
        }
      </div>
      ${this.#kitchen.labelled(describeKitchen(shown))} ${this.#playback.controls(allControls)}
    </div>`;
  }

  #graphPane(state: State, taken: string | null) {
    const graph = this.#fit.result();
    if (graph) {
      const { vocabulary } = graph;
      const neighbourhood = graph.neighbourhood(state, { pooled: true });
      const expected = graph.what(state).actions;
      this.#here.view.show({ neighbourhood, vocabulary, expected, taken });
    }
    return html`<div class="pane graph">
      <div class="heading"><b>Its policy graph</b> ${graph ? sizeOf(graph) : nothing}</div>
      ${this.#chips.template(state, { before: this.#example?.before })}
      ${graph ? this.#here.labelled("The states that follow this one") : this.#fit.progress()}
    </div>`;
  }

  #showExample(state: State): void {
    const example = this.#fit.result()?.example(state);
    if (!example) return;
    const kitchen = this.#subject.kitchen.reset({ state: example.observation });
    this.#example = { kitchen, before: this.#state };
    this.#playback.playing = false;
    this.#playback.advanced = false;
    this.#session.redraw();
  }

  #backToGame(): void {
    this.#example = null;
    this.#session.redraw();
  }
}
