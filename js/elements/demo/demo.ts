import { html, nothing } from "lit/html.js";
import { loaded } from "../../base/errors.js";
import type { State, Vocabulary } from "../../base/vocabulary.js";
import type { Fidelity } from "../../core/evaluate.js";
import type { PolicyGraph } from "../../core/graph.js";
import { callStatus } from "../../ui/call-status.js";
import { Chips } from "../../ui/chips.js";
import { actionIn, allowsMotion, type Frame, firstMove } from "../../ui/frames.js";
import { GraphCanvas } from "../../ui/graph-canvas.js";
import { LongCall } from "../../ui/long-call.js";
import { Playback } from "../../ui/playback.js";
import { playButton, playbackControls } from "../../ui/playback-controls.js";
import type { Question } from "../../ui/questions.js";
import {
  exampleOf,
  type ObservedSituation,
  type Situation,
  situationOf,
} from "../../ui/situation.js";
import { STAND_INS, strategyFor } from "../../ui/stand-ins.js";
import { trustNote } from "../../ui/trust.js";
import { graphSize, rounded } from "../../ui/words.js";
import { someOf, text } from "../attributes.js";
import { QuestionPanel } from "../question-panel.js";
import { type Content, MOST_CHIPS, type Session, throwIfFailed } from "../session.js";
import { openKitchen } from "./open-kitchen.js";
import type { Subject } from "./subject.js";

const FIT_WORDS = { running: "Building the graph…", again: "Build the graph" };

export async function openDemo(session: Session): Promise<Content> {
  const open = text(session.element, "env")
    ? (await loaded("its code", import("./open-env.js"))).openEnv
    : openKitchen;
  return new Demo(session, await open(session));
}

class Demo implements Content {
  readonly #session: Session;
  readonly #subject: Subject;
  readonly #frames: readonly Frame[];
  readonly #fit: LongCall<PolicyGraph>;
  #fidelity: LongCall<Fidelity> | null = null;
  readonly #playback = new Playback(() => this.#leaveExample());
  readonly #chips: Chips;
  readonly #canvas: GraphCanvas;
  readonly #questions: QuestionPanel;
  /** An observation from another episode, shown for a successor that the visitor chose. */
  #example: { readonly observation: unknown; readonly before: State } | null = null;

  constructor(session: Session, subject: Subject) {
    const { refresh } = session;
    const { episode, shown } = subject;
    const frames = episode.replay();
    this.#frames = frames;
    this.#session = session;
    this.#subject = subject;
    this.#chips = new Chips(refresh);
    this.#canvas = new GraphCanvas({ refresh, select: (state) => this.#showExample(state) });
    this.#fit = session.use(
      new LongCall(async (controls, use) => use(await subject.fit(controls)), refresh),
    );
    const playback = session.use(this.#playback);
    playback.loops = true;
    playback.stepsPerSecond = shown.stepsPerSecond;
    if (shown.stepsPerSecond) playback.speed = "real";
    playback.load(frames.length - 1, firstMove(frames));
    if (allowsMotion()) playback.play();
    const onAsk = ({ ask }: Question) => {
      // The answer is about one step, and too long to read on the move.
      if (ask === "why-not" && playback.playing) playback.pause();
      refresh();
    };
    this.#questions = new QuestionPanel(this.#vocabulary, onAsk, shown.defaultAction);
  }

  setVisible(visible: boolean): void {
    this.#playback.suspended = !visible;
  }

  render() {
    const hidden = someOf(this.#session.element, "hide", ["playback", "graph", "questions"]);
    throwIfFailed(this.#fit);
    const { step, playing } = this.#playback;
    const situation = this.#situation;
    const [taken, takenBefore] = [this.#actionAt(step), this.#actionAt(step - 1)];
    const ending = taken || this.#example ? undefined : this.#subject.episode.ending;
    const game = { playing, taken, takenBefore, ending };
    return html`
      <div class="panes">
        ${this.#episodePane(situation, hidden.includes("playback"))}
        ${hidden.includes("graph") ? nothing : this.#graphPane(situation, game.taken)}
      </div>
      ${hidden.includes("questions") ? nothing : html`${this.#questions.render(situation, game)} ${this.#trustNote()}`}
    `;
  }

  get #vocabulary(): Vocabulary {
    const { discretizer, actions } = this.#subject;
    return (this.#fit.result ?? discretizer)?.vocabulary ?? { variables: [], actions };
  }

  get #frame(): Frame {
    return this.#frames[this.#playback.step] as Frame;
  }

  get #situation(): ObservedSituation {
    const viewpoint = { ...this.#subject, graph: this.#fit.result };
    return situationOf(viewpoint, this.#example?.observation ?? this.#frame.state);
  }

  /** The name of the action at a step of the episode, or null while an example is on show. */
  #actionAt(step: number): string | null {
    const { player } = this.#subject;
    if (this.#example) return null;
    return actionIn(this.#frames[step], player, this.#vocabulary)?.name ?? null;
  }

  #episodePane(situation: ObservedSituation, hidesPlayback: boolean) {
    const { shown, player, title } = this.#subject;
    const [playback, example] = [this.#playback, this.#example];
    const scene = {
      state: situation.observation,
      watched: player,
      expected: situation.what?.actions ?? [],
      highlighted: this.#chips.pointedParts(this.#subject, situation),
    };
    const backToGame = () => {
      // The link is about to go, and would take the focus with it.
      this.#session.element.shadowRoot?.querySelector<HTMLElement>(".play")?.focus();
      this.#leaveExample();
    };
    // Whatever moves by itself can be paused, so that button is never hidden.
    return html`<div class="pane kitchen">
      <div class="heading">
        <b>${example ? `One such ${shown.words.situation}` : title}</b>
        ${
          example
            ? html`<button type="button" class="link" @click=${backToGame}>Back to the ${shown.words.episode}</button>`
            : html`<span class="clock">step <b>${playback.step}</b> · score <b>${rounded(this.#frame.score)}</b></span>`
        }
      </div>
      ${shown.picture(scene, example ? undefined : { frames: this.#frames, playback })}
      ${hidesPlayback ? html`<div class="playback">${playButton(playback)}</div>` : playbackControls(playback)}
    </div>`;
  }

  #graphPane({ graph, state, what, neighbourhood }: Situation, taken: string | null) {
    const vocabulary = this.#vocabulary;
    return html`<div class="pane graph">
      <div class="heading">
        <b>Its policy graph</b> ${graph && html`<span class="size">${graphSize(graph.stats)}</span>`}
      </div>
      ${this.#chips.render(vocabulary, state, { limit: MOST_CHIPS, before: this.#example?.before, graph })}
      ${
        graph && what && neighbourhood
          ? this.#canvas.render({
              graph,
              settings: { view: "here" },
              state,
              what,
              neighbourhood,
              taken,
            })
          : html`<div class="placeholder">${callStatus(this.#fit, FIT_WORDS)}</div>`
      }
    </div>`;
  }

  /** The graph is tried when this is first shown. */
  #trustNote() {
    const [{ evaluate }, session, graph] = [this.#subject, this.#session, this.#fit.result];
    if (!evaluate) return nothing;
    this.#fidelity ??=
      graph && session.use(new LongCall(({ signal }) => evaluate(graph, signal), session.refresh));
    throwIfFailed(this.#fidelity);
    const fidelity = this.#fidelity?.result;
    return html`<p class="note" role="status">${graph && fidelity ? trustNote(fidelity, STAND_INS[strategyFor(graph)]) : "The graph has yet to be tried out."}</p>`;
  }

  #showExample(state: State): void {
    const example = exampleOf(this.#fit.result, this.#subject.shown, state);
    if (!example) return;
    const before = this.#situation.state;
    this.#playback.pause();
    this.#example = { ...example, before };
  }

  #leaveExample(): void {
    this.#example = null;
    this.#session.refresh();
  }
}
