import { html, LitElement, nothing } from "lit";
import type { State } from "policygraph";
import type { HereOptions, KitchenMotion } from "policygraph/views";
import { SEATS } from "./choices.js";
import type { Moment } from "./moment.js";
import { answerPanel } from "./parts/answer-panel.js";
import { hereView, kitchenView } from "./parts/canvases.js";
import { chipFacts, chips } from "./parts/chips.js";
import { type Choose, controls } from "./parts/controls.js";
import { fitStatus, graphSize, trustNote } from "./parts/fit-status.js";
import { icon } from "./parts/icons.js";
import { kitchenText } from "./parts/kitchen-text.js";
import { noticeBar } from "./parts/notices.js";
import { questions } from "./parts/questions.js";
import { transport } from "./parts/transport.js";
import { salience } from "./salience.js";
import type { CheckedSettings, Settings } from "./settings.js";
import type { Study } from "./study.js";
import { Watch } from "./watch.js";
import { figure } from "./words.js";

/** In milliseconds. At slow speeds a cook walks at this pace and then waits. */
const LONGEST_WALK = 320;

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

  readonly #hereOptions: HereOptions = { salience, onSelect: ({ state }) => this.#inspect(state) };

  open(link: CheckedSettings): void {
    this.#watch.open(link);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#watch.dispose();
  }

  /** No shadow root: the site's style sheets apply. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override updated(): void {
    if (this.#watch.ready) this.onSettings(this.#watch.settings);
  }

  protected override render() {
    const watch = this.#watch;
    const { study, moment, failure } = watch;
    return html`
      ${study || failure ? controls(watch.settings, study, this.#choose) : nothing}
      ${noticeBar(watch.notices, () => watch.dismissNotices())}
      ${
        study && moment
          ? html`<div class="stage" aria-busy=${!watch.ready}>
              ${this.#kitchenCard(study, moment)} ${this.#graphCard(study, moment)}
              ${this.#questionCard(study, moment)}
            </div>`
          : html`<p class="card opening" role=${failure ? "alert" : "status"}>
              ${failure ? `The kitchen could not be opened: ${failure}` : "Opening the kitchen…"}
            </p>`
      }
    `;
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
      expected: moment.what?.actions ?? [],
      highlighted: pointed ? [pointed] : [],
    };
    return html`<section class="card kitchen ${example ? "example" : ""}">
      <header>
        <h2><i>1</i> ${example ? "A real example" : `Watch the ${SEATS[study.player]?.name} cook`}</h2>
        ${
          example
            ? html`<button type="button" class="link" @click=${() => playback.pause()}>Back to the game</button>`
            : html`<p class="clock">
                step <b>${figure(playback.step)}</b> · score <b>${figure(frames[playback.step]?.score ?? 0)}</b>
              </p>`
        }
      </header>
      <canvas role="img" aria-label=${kitchenText(moment.kitchenState)} ${kitchenView(scene, this.#motion())}></canvas>
      <p class="key">
        The graph expects: <span>${icon("move")} move</span> <span>${icon("stay")} stay</span>
        <span>${icon("interact")} interact</span> <span class="aside">(bigger is likelier)</span>
      </p>
      ${transport(playback, settings.speed, this.#choose)}
    </section>`;
  }

  #motion(): KitchenMotion | undefined {
    const { playback, frames, example } = this.#watch;
    const [before, now] = [frames[playback.step - 1], frames[playback.step]];
    if (example || !playback.advanced || !before || !now) return undefined;
    const duration = Math.min(playback.stepDuration, LONGEST_WALK);
    return { from: before.state, duration, reward: now.score - before.score };
  }

  #facts({ discretizer }: Study, { state }: Moment) {
    return chipFacts(discretizer.vocabulary, state, this.#chipsExpanded);
  }

  #graphCard(study: Study, moment: Moment) {
    const { neighbourhood } = moment;
    const { vocabulary } = study.discretizer;
    const scene = neighbourhood && { neighbourhood, vocabulary, taken: this.#watch.taken };
    return html`<section class="card graph">
      <header>
        <h2><i>2</i> Follow it through its policy graph</h2>
        <p class="size">${graphSize(study)}</p>
      </header>
      ${chips({
        facts: this.#facts(study, moment),
        total: vocabulary.variables.length,
        expanded: this.#chipsExpanded,
        onExpand: (expanded) => {
          this.#chipsExpanded = expanded;
          this.requestUpdate();
        },
        onPoint: (index) => {
          this.#pointedChip = index;
          this.requestUpdate();
        },
      })}
      <canvas
        role="group"
        aria-label="The states that follow this one"
        ?hidden=${!scene}
        ${hereView(scene, this.#hereOptions)}
      ></canvas>
      ${fitStatus(study)}
    </section>`;
  }

  #questionCard(study: Study, moment: Moment) {
    const watch = this.#watch;
    const { settings } = watch;
    return html`<section class="card ask">
      <header>
        <h2><i>3</i> Ask the cook</h2>
        ${questions(settings, study.discretizer.vocabulary, this.#choose)}
      </header>
      ${answerPanel({
        settings,
        // Until the new study is open, its actions may be ones that this graph does not know.
        moment: watch.ready ? moment : { ...moment, graph: null },
        when: () => watch.when,
        announce: !watch.playback.playing || settings.ask === "when",
        note: trustNote(study),
        listLength: this.#listLength,
        onResizeList: (length) => {
          this.#listLength = length;
          this.requestUpdate();
        },
        inspect: this.#inspect,
      })}
    </section>`;
  }
}
