import { html, nothing } from "lit";
import type { State, TraceSettings } from "policygraph";
import { callStatus } from "../../../js/ui/call-status.js";
import { messageOf } from "../../../js/ui/long-call.js";
import { questions } from "../../../js/ui/questions.js";
import { selectField } from "../../../js/ui/select.js";
import { graphSize } from "../../../js/ui/words.js";
import { AnswerPanel } from "../parts/answer-panel.js";
import { faq } from "../parts/faq.js";
import { GraphPanel } from "../parts/graph-panel.js";
import { highlightedStates } from "../parts/highlighted-states.js";
import { SitePage } from "../parts/site-page.js";
import { contentsCard } from "./contents-card.js";
import { downloadGraph, FORMATS, type Format } from "./exports.js";
import { Inquiry } from "./inquiry.js";
import { Intake } from "./intake.js";
import { MOST_KEPT_MEGABYTES, ownFiles } from "./own-files.js";
import { predicatesCard } from "./predicates-card.js";
import { readingOf } from "./readings.js";
import { type DataSettings, DEFAULTS, SETTINGS } from "./settings.js";
import { keepingWarning, missingFileCard, sourceMenu, sourceNamed } from "./source-menu.js";
import type { Source } from "./sources.js";
import { statePicker } from "./state-picker.js";
import { Workbench } from "./workbench.js";

const NOTES = {
  "What can I open?": `A table with a row for each step of any agent: CSV or JSON Lines, gzipped or not. It needs a column for the action and some for what the agent saw. A column for the episode helps. Saved graphs open here too, as do pgeon’s nodes and edges when dropped together. An Overcooked layout, game or ONNX model opens in Watch. A table or graph of up to ${MOST_KEPT_MEGABYTES} MB stays in the Data menu until you remove it.`,
  "What do the cuts do?":
    "A graph needs a few values for each predicate, so a column of numbers is cut into bins. Drag a cut or move it with the arrow keys, and click the histogram to add one. The first cuts are those that best predict the action. Rounder ones are often as good, and easier to read.",
  "Can I trust the answers?":
    "A fifth of the episodes is held out, and a graph of the rest predicts the decisions in them. Compare that with the mark on the bar, which is what always guessing the commonest action gets. An agent that acts partly at random can never be predicted every time. Too many cuts leave each state with few counts, and the figure falls again.",
  "How do I record my own agent?":
    "Write a row at each step, in any language. For Gymnasium and PettingZoo, the Python companion does it with one wrapper. It can also play by the graph that you export here, to test it in the real environment.",
};

/** By source, the settings that it was left with. It outlives the page. */
const lastSettings = new Map<string, DataSettings>();

/** Explains the visitor's own traces or graph. */
export class DataPage extends SitePage<DataSettings> {
  protected override readonly adjustable = (Object.keys(DEFAULTS) as (keyof DataSettings)[]).filter(
    (key) => key !== "data" && key !== "reading",
  );
  /** Null while the link names a file that is not here. */
  #bench: Workbench | null = null;
  #inquiry: Inquiry | null = null;
  #format: Format = "json";

  readonly #pick = (state: State) => this.adjust({ state });

  /** Goes to a source as it was left, in this tab or else on any visit. */
  readonly #show = (data: string) => {
    const last = data === this.settings.data ? this.settings : lastSettings.get(data);
    const reading = last?.reading ?? ownFiles.readingOf(data);
    this.choose({ ...(last ?? DEFAULTS), data, reading, view: this.settings.view });
  };

  /** The file on show may have been removed in another tab, or a link's file may have been found. */
  readonly #onFilesChange = () => {
    if (sourceNamed(this.settings.data)?.name !== this.#bench?.source.name) {
      this.stop();
      this.start();
    }
    this.refresh();
  };

  readonly #intake = new Intake({
    refresh: this.refresh,
    notify: (notice) => this.notify(notice),
    show: ({ name }) => this.#show(name),
  });

  readonly #answerPanel = new AnswerPanel(this.refresh, (state) => {
    this.#pick(state);
    this.querySelector(".graph")?.scrollIntoView({ block: "nearest" });
  });

  readonly #graphPanel = new GraphPanel({
    refresh: this.refresh,
    adjust: this.adjust,
    select: this.#pick,
    notify: (notice) => this.notify(notice),
  });

  constructor() {
    super(SETTINGS);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#intake.listen();
    ownFiles.addEventListener("change", this.#onFilesChange);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#intake.stop();
    ownFiles.removeEventListener("change", this.#onFilesChange);
  }

  protected override normalized(settings: DataSettings) {
    return { settings, notices: [] };
  }

  protected override start(): void {
    const { data, reading } = this.settings;
    const source = sourceNamed(data);
    if (!source) return;
    const bench = new Workbench(source, reading, {
      refresh: this.refresh,
      onReading: (reading) => this.#correct(reading),
      onMisfit: (reason) => {
        this.adjust({ reading: null });
        this.notify(
          `The link’s cuts and corrections do not suit this data: ${reason}. The guesses are shown.`,
        );
      },
      notify: (notice) => this.notify(notice),
    });
    this.#bench = bench;
    bench.opening.settled.then(() => {
      if (bench === this.#bench && bench.report?.problem) this.adjust({ tab: "columns" });
    });
  }

  protected override stop(): void {
    if (this.#bench) lastSettings.set(this.settings.data, this.settings);
    this.#graphPanel.dispose();
    this.#bench?.dispose();
    this.#bench = null;
    this.#inquiry = null;
  }

  protected override render() {
    const bench = this.#bench;
    return html`
      <div class="controls" role="group" aria-label="What to explain">
        ${sourceMenu(this.settings.data, this.#show, (source) => this.#remove(source))}
        ${bench && this.#agentField(bench)} ${this.#intake.button()} ${bench && this.#exportField(bench)}
      </div>
      ${this.noticeBar()} ${bench && keepingWarning(bench.source)} ${this.#intake.status()}
      ${bench ? this.#stage(bench) : missingFileCard(this.#intake.chooser("Open a copy", ({ name }) => this.choose({ data: name })))}
      ${faq("Bring your own agent", NOTES)}
    `;
  }

  #correct(reading: TraceSettings | null): void {
    this.adjust({ reading, ...this.#inquiry?.pinned(this.settings) });
    ownFiles.saveReading(this.settings.data, reading);
  }

  async #remove({ name, title }: Source): Promise<void> {
    this.#show(DEFAULTS.data);
    lastSettings.delete(name);
    this.querySelector("select")?.focus();
    await ownFiles.remove(name);
    if (sourceNamed(name)) this.notify(`The browser has not removed “${title}”. Try again.`);
  }

  #agentField(bench: Workbench) {
    const { report } = bench;
    if (!report) return nothing;
    const { agent } = report;
    // A link may name an agent that the first rows lack.
    const agents = [...new Set([...report.agents, ...(agent === null ? [] : [agent])])];
    if (agents.length < 2 && agent === null) return nothing;
    const choices = ["All, pooled", ...agents].map((title, index) => ({
      name: String(index - 1),
      title,
    }));
    const onChoose = (index: string) =>
      bench.read({ ...readingOf(report), agent: agents[Number(index)] ?? null });
    return selectField(
      "Agent",
      choices,
      String(agent === null ? -1 : agents.indexOf(agent)),
      onChoose,
    );
  }

  #exportField({ finishedGraph: graph, source }: Workbench) {
    const onExport = () => {
      try {
        if (graph) downloadGraph(graph, source.stem, this.#format);
      } catch (error) {
        this.notify(`The graph could not be exported: ${messageOf(error)}.`);
      }
    };
    return html`<div class="export">
      ${selectField("Export as", FORMATS, this.#format, (format) => {
        this.#format = format;
      })}
      <button type="button" class="button" ?disabled=${!graph} @click=${onExport}>Export</button>
    </div>`;
  }

  #stage(bench: Workbench) {
    const { opening, report, graph } = bench;
    if (opening.status.phase !== "done") {
      const words = { running: "Reading the data…", again: "Try again" };
      return html`<div class="card page-status">${callStatus(opening, words, () => this.choose({}))}</div>`;
    }
    const { state } = this.settings;
    if (!graph || !this.#inquiry?.isOf(graph, state))
      this.#inquiry = graph && new Inquiry(graph, state, report?.details ?? []);
    return html`<div class="cards">
      ${report ? predicatesCard(bench, report, this.settings, this.adjust) : graph && contentsCard(graph)}
      ${this.#graphCard(bench, this.#inquiry)}
      ${this.#inquiry ? this.#questionCard(this.#inquiry, !bench.finishedGraph) : nothing}
    </div>`;
  }

  #graphCard(bench: Workbench, inquiry: Inquiry | null) {
    const [settings, panel] = [this.settings, this.#graphPanel];
    const props = inquiry && this.#pictureOf(inquiry);
    const words = { running: "Counting the rows…", again: "Count them" };
    const status = bench.fit && callStatus(bench.fit, words, () => bench.count());
    const isStale = props !== null && !bench.finishedGraph;
    return html`<section class="card graph ${isStale ? "stale" : ""}" data-view=${settings.view}>
      <header>
        <h2><i>2</i> Follow its policy graph</h2>
        ${panel.viewSwitch(settings)}
        ${panel.pictureButtons(`${bench.source.stem} ${settings.view}`, props)}
      </header>
      ${inquiry && settings.view !== "summary" ? statePicker(inquiry.graph.vocabulary, inquiry.state, this.#pick) : nothing}
      ${panel.body(props)}
      ${props ? nothing : html`<div class="placeholder">${status ?? "The graph appears once the columns have their roles."}</div>`}
      ${props && bench.fit && !bench.fit.result ? html`<div class="recount">${status}</div>` : nothing}
    </section>`;
  }

  #pictureOf(inquiry: Inquiry) {
    const { graph, state, neighbourhood } = inquiry;
    const lit = highlightedStates({ ...this.settings, ...inquiry.asking(this.settings) }, inquiry);
    return { graph, settings: this.settings, state, neighbourhood, lit };
  }

  #questionCard(inquiry: Inquiry, isStale: boolean) {
    const asking = inquiry.asking(this.settings);
    const onAsk = (changes: Partial<DataSettings>) => {
      this.#answerPanel.foldList();
      this.adjust(changes);
    };
    const differences = inquiry.differencesFrom(this.settings).join(" ");
    const hint =
      asking.ask === "when"
        ? ""
        : "For another state, use the menus at “Here” or click in the graph.";
    return html`<section class="card ask ${isStale ? "stale" : ""}" aria-busy=${isStale}>
      <header>
        <h2><i>3</i> Ask the agent</h2>
        ${questions(asking, inquiry.graph.vocabulary, onAsk)}
        <p class="size">${graphSize(inquiry.graph.stats, "episode")}</p>
      </header>
      <p class="warning differences" role="status">${differences}</p>
      ${this.#answerPanel.render({
        settings: asking,
        situation: inquiry,
        announce: true,
        note: isStale ? "This answer is from before your last change." : hint,
      })}
    </section>`;
  }
}
