import { html, LitElement, nothing } from "lit";
import type { State } from "policygraph";
import { describeKitchen } from "policygraph/views";
import { allAgents, allKitchens, isOwn, SEATS } from "../choices.js";
import type { Moment } from "../moment.js";
import { AnswerPanel } from "../parts/answer-panel.js";
import { kitchenView } from "../parts/canvases.js";
import { Chips } from "../parts/chips.js";
import { GraphPanel } from "../parts/graph-panel.js";
import { icon } from "../parts/icons.js";
import { jobStatus } from "../parts/job-status.js";
import { litStates } from "../parts/lit-states.js";
import { motionAt, welcomesMotion } from "../parts/motion.js";
import { noticeBar, onNotice } from "../parts/notices.js";
import { askedQuestion, questions } from "../parts/questions.js";
import { transport } from "../parts/transport.js";
import { graphSize } from "../words.js";
import { clock } from "./clock.js";
import { type Choose, controls } from "./controls.js";
import { LazyPanel } from "./lazy-panel.js";
import { MoreCard } from "./more-card.js";
import type { CheckedSettings, Hideable, Settings } from "./settings.js";
import type { Study } from "./study.js";
import { trustNote } from "./trust-note.js";
import { Watch } from "./watch.js";

/** The Whole graph needs the room, and leaves the chips one line. */
const CHIPS_BESIDE_WHOLE_GRAPH = 4;
const FIT_WORDS = { running: "Counting what the cook does…", again: "Build the graph" };

/** The Watch page. It knows nothing of the address, so several can share a document. */
export class WatchPage extends LitElement {
  /** Told the settings that reproduce the view, after every change to it. */
  onSettings: (settings: Settings) => void = () => {};

  readonly #refresh = () => this.requestUpdate();
  readonly #watch = new Watch(this.#refresh);
  readonly #chips = new Chips(this.#refresh);

  readonly #choose: Choose = (changes) => {
    this.#answerPanel.foldList();
    this.#watch.choose(changes);
  };

  readonly #inspect = (state: State) => {
    this.#watch.inspect(state);
    this.querySelector(".kitchen")?.scrollIntoView({ block: "nearest" });
  };

  readonly #answerPanel = new AnswerPanel(this.#refresh, this.#inspect);
  readonly #graphPanel = new GraphPanel({
    refresh: this.#refresh,
    adjust: (changes) => this.#watch.adjust(changes),
    select: this.#inspect,
    notify: (notice) => this.#watch.notify(notice),
  });

  readonly #host = {
    watch: this.#watch,
    refresh: this.#refresh,
    choose: this.#choose,
    inspect: this.#inspect,
  };

  readonly #moreCard = new MoreCard(this.#host);
  readonly #testedPanel = new LazyPanel(
    this.#host,
    async (host) => new (await import("./tested-panel.js")).TestedPanel(host),
  );

  constructor() {
    super();
    onNotice(this, (notice) => this.#watch.notify(notice));
  }

  open(link: CheckedSettings): void {
    this.#answerPanel.foldList();
    this.#watch.open(link);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#graphPanel.dispose();
    this.#moreCard.dispose();
    this.#testedPanel.dispose();
    this.#watch.dispose();
  }

  /** No shadow root: the site's style sheets apply. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  /** Cancelled work still reports, when what it would show is already freed. */
  protected override shouldUpdate(): boolean {
    return this.isConnected;
  }

  protected override updated(): void {
    this.onSettings(this.#watch.settings);
  }

  protected override render() {
    const watch = this.#watch;
    const { study, moment, failure } = watch;
    return html`
      ${(study && this.#shows("controls")) || failure ? controls(watch.settings, study, this.#choose) : nothing}
      ${noticeBar(watch.notices, () => watch.dismissNotices())}
      ${
        study && moment
          ? html`<div class="stage" aria-busy=${!watch.ready}>
              ${this.#kitchenCard(study, moment)}
              ${this.#shows("graph") ? this.#graphCard(study, moment) : nothing}
              ${this.#shows("answer") ? this.#questionCard(study, moment) : nothing}
              ${this.#shows("answer") && this.#shows("more") ? this.#moreCard.render(this.#shows("graph") ? 4 : 3, study, moment) : nothing}
            </div>`
          : html`<p class="card opening" role=${failure ? "alert" : "status"}>
              ${failure ? `The kitchen could not be opened: ${failure}` : "Opening the kitchen…"}
            </p>`
      }
    `;
  }

  #shows(part: Hideable): boolean {
    return !this.#watch.settings.hide?.includes(part);
  }

  #kitchenCard(study: Study, moment: Moment) {
    const { playback, frames, example, settings } = this.#watch;
    const scene = {
      grid: study.kitchen.grid,
      state: moment.kitchenState,
      watched: study.player,
      expected: (this.#shows("graph") && moment.what?.actions) || [],
      highlighted: this.#chips.pointedCells(study.discretizer.vocabulary, moment),
    };
    const motion = example ? undefined : motionAt(frames, playback);
    return html`<section class="card kitchen ${example ? "example" : ""}">
      <header>
        <h2><i>1</i> ${example ? "A real example" : `Watch the ${SEATS[study.player]?.name} cook`}</h2>
        ${example ? this.#wayBack() : clock(playback, frames[playback.step]?.score ?? 0, this.#shows("playback"))}
        ${this.#watch.offersResume && !example ? html`<button type="button" class="link" @click=${() => playback.play()}>Play on</button>` : nothing}
      </header>
      <canvas role="img" aria-label=${describeKitchen(moment.kitchenState)} ${kitchenView(scene, motion)}></canvas>
      ${this.#shows("graph") ? expectationKey() : nothing}
      ${this.#shows("playback") ? transport(playback, settings.speed, (speed) => this.#choose({ speed })) : nothing}
    </section>`;
  }

  #wayBack() {
    const { playback, offersResume } = this.#watch;
    const onClick = () => (offersResume && welcomesMotion() ? playback.play() : playback.pause());
    return html`<button type="button" class="link" @click=${onClick}>Back to the game</button>`;
  }

  #graphCard(study: Study, moment: Moment) {
    const [watch, panel] = [this.#watch, this.#graphPanel];
    const { settings, taken } = watch;
    const { graph, state, neighbourhood } = moment;
    const lit = watch.ready && this.#shows("answer") ? litStates(settings, moment) : null;
    const chipRoom = settings.view === "whole" ? CHIPS_BESIDE_WHOLE_GRAPH : undefined;
    const trail = () => watch.trail;
    const props = graph &&
      neighbourhood && { graph, settings, state, neighbourhood, taken, trail, lit };
    return html`<section class="card graph" data-view=${settings.view}>
      <header>
        <h2><i>2</i> Follow its policy graph</h2>
        ${this.#shows("views") ? panel.viewSwitch(settings) : nothing}
        ${panel.pictureButtons(pictureTitle(settings), props)}
      </header>
      ${settings.view === "summary" ? nothing : this.#chips.render(study.discretizer.vocabulary, state, chipRoom)}
      ${panel.body(props)}
      ${study.graph ? nothing : html`<div class="placeholder">${fitStatus(study)}</div>`}
    </section>`;
  }

  #questionCard(study: Study, moment: Moment) {
    const watch = this.#watch;
    const { settings } = watch;
    const { vocabulary } = study.discretizer;
    const asksWhyNot = settings.ask === "why-not";
    if (!asksWhyNot) this.#testedPanel.dispose();
    return html`<section class="card ask">
      <header>
        <h2><i>${this.#shows("graph") ? 3 : 2}</i> Ask the cook</h2>
        ${this.#shows("questions") ? questions(settings, vocabulary, this.#choose) : askedQuestion(settings, vocabulary)}
        <p class="size">${study.graph && graphSize(study.graph.stats, "game")}</p>
      </header>
      ${this.#answerPanel.render({
        settings,
        // Until the new study is open, its actions may be ones that this graph does not know.
        moment: watch.ready ? moment : { ...moment, graph: null },
        taken: watch.taken,
        announce: !watch.playback.playing || settings.ask === "when",
        note: trustNote(study),
        onward: asksWhyNot && study.run && study.graph ? this.#linkToTest() : undefined,
      })}
      ${this.#shows("graph") ? nothing : fitStatus(study)}
      ${asksWhyNot ? html`<div class="tested" tabindex="-1">${this.#testedPanel.render(study, moment)}</div>` : nothing}
    </section>`;
  }

  #linkToTest() {
    const onClick = () => {
      const tested = this.querySelector<HTMLElement>(".tested");
      tested?.focus({ preventScroll: true });
      tested?.scrollIntoView({ block: "nearest", behavior: welcomesMotion() ? "smooth" : "auto" });
    };
    return html`<button type="button" class="link" @click=${onClick}>See it tested on the agent <span aria-hidden="true">↓</span></button>`;
  }
}

function fitStatus(study: Study) {
  return jobStatus(study.fit, FIT_WORDS, () => study.retry());
}

function pictureTitle({ kitchen, agent, view }: Settings): string {
  const spoken = (name: string) =>
    isOwn(name) ? [...allKitchens(), ...allAgents()].find((it) => it.name === name)?.title : name;
  return [spoken(kitchen), spoken(agent), view].join(" ");
}

function expectationKey() {
  return html`<p class="key">
    The graph expects: <span>${icon("move")} move</span> <span>${icon("stay")} stay</span>
    <span>${icon("interact")} interact</span> <span class="aside">(bigger is likelier)</span>
  </p>`;
}
