import { html, nothing } from "lit";
import type { PolicyGraph, State } from "policygraph";
import { agentsIn, seatsIn } from "../catalogue.js";
import { allKitchens } from "../choices.js";
import type { Moment } from "../moment.js";
import { AnswerPanel } from "../parts/answer-panel.js";
import { Chips } from "../parts/chips.js";
import { amountField, predicatesField } from "../parts/fields.js";
import { GraphPanel } from "../parts/graph-panel.js";
import { jobStatus } from "../parts/job-status.js";
import { litStates } from "../parts/lit-states.js";
import { notes } from "../parts/notes.js";
import { type Asking, questions } from "../parts/questions.js";
import { selectField } from "../parts/select.js";
import { tabs } from "../parts/tabs.js";
import { settleCast } from "../settle.js";
import { SitePage } from "../site-page.js";
import { counted } from "../words.js";
import { gamesCard } from "./games-card.js";
import { kitchenCard } from "./kitchen-card.js";
import { openGame } from "./logbook.js";
import { DEFAULTS, LONGEST_GAME, PACES, type PlaySettings, READERS, SPEAKERS } from "./settings.js";
import { Sitting } from "./sitting.js";

/** What a finished game opens on. */
const OWN_ROUTINE = { graph: "you", view: "summary" } as const;

const NOTES = {
  "How do I cook?":
    "Move with the arrow keys or WASD, and press Space to interact with what you face. Put three onions in a pot, wait, collect the soup with a dish and take it to the hatch. Any free counter will hold a thing for later. Escape pauses, as does asking a question.",
  "Which partner should I try?":
    "The self-taught agent has only ever met itself, and may expect you to keep to its routine. The imitator learned from recorded people, and its teammate learned to cook beside it. Get in the way of each, and ask why it didn’t do what you hoped.",
  "Where do my partner’s answers come from?":
    "From a graph of many games that it played beside a copy of itself. You may lead it into a state that never came up there. The answer then says so, and rests on the most similar states.",
  "Is that really my graph?":
    "It counts every step that you have played in this seat, and nothing else. One game gives few counts for each state, so the intervals are wide. Play again and they narrow. A step without a key press counts as staying still.",
};

/** The visitor cooks beside an agent, and can question either of them. */
export class PlayPage extends SitePage<PlaySettings> {
  #sitting: Sitting | null = null;
  readonly #chips = new Chips(this.refresh);

  /** For the settings that leave the game on the board. */
  readonly #tune = (changes: Partial<PlaySettings>) => {
    this.#answerPanel.foldList();
    this.adjust(changes);
    this.#sitting?.adjust(this.settings);
    this.#sitting?.leaveExample();
  };

  readonly #inspect = (state: State) => {
    const sitting = this.#sitting;
    if (!sitting) return;
    const kitchenState = sitting.graphs.example(this.settings.graph, state);
    sitting.pause();
    if (kitchenState) sitting.example = { state, kitchenState };
    else this.notify("The graph has kept no example of that state.");
    this.querySelector(".kitchen")?.scrollIntoView({ block: "nearest" });
  };

  readonly #answerPanel = new AnswerPanel(this.refresh, this.#inspect);
  readonly #graphPanel = new GraphPanel({
    refresh: this.refresh,
    adjust: this.adjust,
    select: this.#inspect,
    notify: (notice) => this.notify(notice),
  });

  readonly #openGame = async (file: File) => {
    const { entry, partner } = await openGame(file, LONGEST_GAME);
    if (!this.isConnected) return;
    const { kitchen, seat } = entry;
    const known = agentsIn(kitchen).find(({ name }) => name === partner);
    this.choose({ kitchen, seat, partner: known?.name ?? this.settings.partner, ...OWN_ROUTINE });
    this.#sitting?.show(entry);
  };

  constructor() {
    super(READERS, DEFAULTS);
  }

  protected override settle(wanted: PlaySettings) {
    return settleCast(wanted, [wanted.kitchen]);
  }

  protected override start(): void {
    this.#sitting = new Sitting(this.settings, this.refresh, () => this.adjust(OWN_ROUTINE));
  }

  protected override stop(): void {
    this.#graphPanel.dispose();
    this.#sitting?.dispose();
    this.#sitting = null;
  }

  protected override render() {
    const sitting = this.#sitting;
    if (!sitting) return nothing;
    const { settings, choose } = this;
    const { kitchen } = settings;
    return html`
      <div class="controls" role="group" aria-label="What to play">
        ${selectField("Kitchen", allKitchens(), kitchen, (name) => choose({ kitchen: name }))}
        ${selectField("Partner", agentsIn(kitchen), settings.partner, (partner) => choose({ partner }))}
        ${selectField("Your seat", seatsIn(kitchen), settings.seat, (seat) => choose({ seat }))}
        ${selectField("Pace", PACES, settings.pace, (pace) => this.#tune({ pace }))}
        ${amountField("Steps in a game", [100, 200, 400, 1200], settings.steps, (steps) => choose({ steps }))}
        ${predicatesField(settings.predicates, this.#tune)}
      </div>
      ${this.noticeBar()} ${this.#stage(sitting)}
      ${gamesCard(sitting, settings, { open: this.#openGame, onFault: (text) => this.notify(text) })}
      ${notes("What is going on?", NOTES)}
    `;
  }

  #stage(sitting: Sitting) {
    const { graphs, opening } = sitting;
    if (opening?.status.phase === "failed") {
      return html`<p class="card opening" role="alert">The kitchen could not be opened: ${opening.status.message}</p>`;
    }
    const moment = sitting.moment(this.settings.graph);
    const scene = {
      grid: graphs.kitchen.grid,
      state: moment.kitchenState,
      watched: graphs.players[this.settings.graph],
      expected: moment.what?.actions ?? [],
      highlighted: this.#chips.pointedCells(graphs.discretizer.vocabulary, moment),
    };
    const focusBoard = () =>
      this.querySelector<HTMLElement>(".board")?.focus({ preventScroll: true });
    return html`<div class="stage">
      ${kitchenCard(sitting, scene, this.settings, focusBoard)}
      ${this.#graphCard(sitting, moment)} ${this.#questionCard(sitting, moment)}
    </div>`;
  }

  #graphCard(sitting: Sitting, moment: Moment) {
    const { graphs, frames, step, example } = sitting;
    const { graph, state, neighbourhood } = moment;
    const [settings, panel] = [this.settings, this.#graphPanel];
    const action = example ? undefined : frames[step]?.actions?.[graphs.players[settings.graph]];
    const taken = graphs.discretizer.vocabulary.actions[action ?? -1]?.name ?? null;
    const lit = litStates(settings, moment);
    const props = graph && neighbourhood && { graph, settings, state, neighbourhood, taken, lit };
    return html`<section class="card graph" data-view=${settings.view}>
      <header>
        <h2><i>2</i> Follow</h2>
        ${tabs("Whose graph", SPEAKERS, settings.graph, (name) => this.#tune({ graph: name }))}
        ${panel.viewSwitch(settings)}
        ${panel.pictureButtons(`${settings.kitchen} ${settings.graph} ${settings.view}`, props)}
      </header>
      ${settings.view === "here" ? this.#chips.render(graphs.discretizer.vocabulary, state) : nothing}
      ${panel.body(props)}
      ${props ? nothing : html`<div class="placeholder">${this.#absence(sitting)}</div>`}
    </section>`;
  }

  /** Why there is no graph to show. */
  #absence(sitting: Sitting) {
    const speaker = this.settings.graph;
    const fit = sitting.graphs.fits[speaker];
    if (!fit) return "Cook for a while. Your graph appears here when you pause or finish.";
    const running = speaker === "you" ? "Counting your moves…" : "Watching your partner practise…";
    const retry = () => (speaker === "you" ? sitting.recount() : sitting.graphs.watchPartner());
    return jobStatus(fit, { running, again: "Build the graph" }, retry);
  }

  #questionCard(sitting: Sitting, moment: Moment) {
    const { settings } = this;
    const speaker = settings.graph;
    const { graph } = moment;
    const onAsk = (changes: Partial<Asking>) => {
      if (changes.ask === "why-not") sitting.pause();
      this.#tune(changes);
    };
    return html`<section class="card ask">
      <header>
        <h2><i>3</i> ${speaker === "you" ? "Ask yourself" : "Ask your partner"}</h2>
        ${questions(settings, sitting.graphs.discretizer.vocabulary, onAsk)}
        <p class="size">${graph ? sizeOf(graph) : ""}</p>
      </header>
      ${this.#answerPanel.render({
        settings,
        moment,
        announce: !sitting.live?.running && !sitting.playback.playing,
        note: `“I” is ${speaker === "you" ? "you, as your graph sees you" : "your partner"}: the cook ringed in red.`,
      })}
    </section>`;
  }
}

function sizeOf({ stats }: PolicyGraph): string {
  return `${counted(stats.nodes, "state")}, from ${counted(stats.episodes ?? 0, "game")}`;
}
