import { html, LitElement, nothing } from "lit";
import type { State } from "policygraph";
import { SEATS } from "./choices.js";
import type { Moment } from "./moment.js";
import { answerPanel } from "./parts/answer-panel.js";
import { kitchenView } from "./parts/canvases.js";
import { chipFacts, chips } from "./parts/chips.js";
import { clock } from "./parts/clock.js";
import { type Choose, controls } from "./parts/controls.js";
import { fitStatus, graphSize, trustNote } from "./parts/fit-status.js";
import { GraphPanel } from "./parts/graph-panel.js";
import { icon } from "./parts/icons.js";
import { kitchenText } from "./parts/kitchen-text.js";
import { LazyPanel } from "./parts/lazy-panel.js";
import { litStates } from "./parts/lit-states.js";
import { MoreCard } from "./parts/more-card.js";
import { motionAt, welcomesMotion } from "./parts/motion.js";
import { noticeBar } from "./parts/notices.js";
import { askedQuestion, questions } from "./parts/questions.js";
import { transport } from "./parts/transport.js";
import type { CheckedSettings, Hideable, Settings } from "./settings.js";
import type { Study } from "./study.js";
import { Watch } from "./watch.js";

/** The Whole graph needs the room, and leaves the chips one line. */
const CHIPS_BESIDE_WHOLE_GRAPH = 4;

/** The Watch page. It knows nothing of the address, so several can share a document. */
export class WatchPage extends LitElement {
  /** Told the settings that reproduce the view, after every change to it. */
  onSettings: (settings: Settings) => void = () => {};

  readonly #watch = new Watch(() => this.requestUpdate());
  #pointedChip: number | null = null;
  #chipsExpanded = false;
  #listLength = 0;

  readonly #choose: Choose = (changes) => {
    this.#listLength = 0;
    this.#watch.choose(changes);
  };

  readonly #inspect = (state: State) => {
    this.#watch.inspect(state);
    this.querySelector(".kitchen")?.scrollIntoView({ block: "nearest" });
  };

  readonly #graphPanel = new GraphPanel({
    refresh: () => this.requestUpdate(),
    adjust: (changes) => this.#watch.adjust(changes),
    select: this.#inspect,
    notify: (notice) => this.#watch.notify(notice),
  });

  readonly #host = {
    watch: this.#watch,
    refresh: () => this.requestUpdate(),
    choose: this.#choose,
    inspect: this.#inspect,
  };

  readonly #moreCard = new MoreCard(this.#host);
  readonly #testedPanel = new LazyPanel(
    this.#host,
    async (host) => new (await import("./checked/tested-panel.js")).TestedPanel(host),
  );

  open(link: CheckedSettings): void {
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
    if (this.#watch.ready) this.onSettings(this.#watch.settings);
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
    const fact =
      this.#pointedChip === null ? undefined : this.#facts(study, moment)[this.#pointedChip];
    const pointed = fact && moment.places[fact.variable];
    const scene = {
      grid: study.kitchen.grid,
      state: moment.kitchenState,
      watched: study.player,
      expected: (this.#shows("graph") && moment.what?.actions) || [],
      highlighted: pointed ? [pointed] : [],
    };
    const motion = example ? undefined : motionAt(frames, playback);
    return html`<section class="card kitchen ${example ? "example" : ""}">
      <header>
        <h2><i>1</i> ${example ? "A real example" : `Watch the ${SEATS[study.player]?.name} cook`}</h2>
        ${
          example
            ? html`<button type="button" class="link" @click=${() => playback.pause()}>Back to the game</button>`
            : clock(playback, frames[playback.step]?.score ?? 0, this.#shows("playback"))
        }
      </header>
      <canvas role="img" aria-label=${kitchenText(moment.kitchenState)} ${kitchenView(scene, motion)}></canvas>
      ${this.#shows("graph") ? expectationKey() : nothing}
      ${this.#shows("playback") ? transport(playback, settings.speed, this.#choose) : nothing}
    </section>`;
  }

  #facts({ discretizer }: Study, { state }: Moment) {
    const length = this.#watch.settings.view === "whole" ? CHIPS_BESIDE_WHOLE_GRAPH : undefined;
    return chipFacts(discretizer.vocabulary, state, this.#chipsExpanded, length);
  }

  #chips(study: Study, moment: Moment) {
    return chips({
      facts: this.#facts(study, moment),
      total: Object.keys(moment.state).length,
      expanded: this.#chipsExpanded,
      onExpand: (expanded) => {
        this.#chipsExpanded = expanded;
        this.requestUpdate();
      },
      onPoint: (index) => {
        this.#pointedChip = index;
        this.requestUpdate();
      },
    });
  }

  #graphCard(study: Study, moment: Moment) {
    const [watch, panel] = [this.#watch, this.#graphPanel];
    const { settings, taken } = watch;
    const { graph, state, neighbourhood } = moment;
    const lit =
      watch.ready && this.#shows("answer") ? litStates(settings, moment, () => watch.when) : null;
    const trail = () => watch.trail;
    const props = graph &&
      neighbourhood && { graph, settings, state, neighbourhood, taken, trail, lit };
    return html`<section class="card graph" data-view=${settings.view}>
      <header>
        <h2><i>2</i> Follow it through its policy graph</h2>
        ${this.#shows("views") ? panel.viewSwitch(settings) : nothing}
        ${panel.pictureButtons(`${settings.kitchen} ${settings.subject} ${settings.view}`, props)}
      </header>
      ${settings.view === "summary" ? nothing : this.#chips(study, moment)}
      ${panel.body(props)} ${fitStatus(study)}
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
        <p class="size">${graphSize(study)}</p>
      </header>
      ${answerPanel({
        settings,
        // Until the new study is open, its actions may be ones that this graph does not know.
        moment: watch.ready ? moment : { ...moment, graph: null },
        when: () => watch.when,
        announce: !watch.playback.playing || settings.ask === "when",
        note: trustNote(study),
        onward: asksWhyNot && study.run && study.graph ? this.#linkToTest() : undefined,
        listLength: this.#listLength,
        onResizeList: (length) => {
          this.#listLength = length;
          this.requestUpdate();
        },
        inspect: this.#inspect,
      })}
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

function expectationKey() {
  return html`<p class="key">
    The graph expects: <span>${icon("move")} move</span> <span>${icon("stay")} stay</span>
    <span>${icon("interact")} interact</span> <span class="aside">(bigger is likelier)</span>
  </p>`;
}
