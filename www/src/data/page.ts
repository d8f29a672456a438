import { html, nothing } from "lit";
import type { State } from "policygraph";
import { choiceNamed } from "../choices.js";
import { messageOf } from "../job.js";
import { AnswerPanel } from "../parts/answer-panel.js";
import { GraphPanel } from "../parts/graph-panel.js";
import { jobStatus } from "../parts/job-status.js";
import { litStates } from "../parts/lit-states.js";
import { notes } from "../parts/notes.js";
import { questions } from "../parts/questions.js";
import { selectField } from "../parts/select.js";
import { SitePage } from "../site-page.js";
import { graphSize } from "../words.js";
import { contentsCard } from "./contents-card.js";
import { downloadGraph, FORMATS, type Format } from "./exports.js";
import { Inquiry } from "./inquiry.js";
import { Intake } from "./intake.js";
import { predicatesCard } from "./predicates-card.js";
import { readingOf } from "./readings.js";
import { type DataSettings, DEFAULTS, READERS, writeLink } from "./settings.js";
import { allSources } from "./sources.js";
import { statePicker } from "./state-picker.js";
import { Workbench } from "./workbench.js";

const NOTES = {
  "What can I open?":
    "A table with a row for each step of any agent: CSV or JSON Lines, gzipped or not. It needs a column for the action and some for what the agent saw. A column for the episode helps. Saved graphs open here too, as do pgeon’s nodes and edges when dropped together. An Overcooked layout, game or ONNX model opens in Watch.",
  "What do the cuts do?":
    "A graph needs a few values for each predicate, so a column of numbers is cut into bins. Drag a cut or move it with the arrow keys, and click the histogram to add one. The first cuts are those that best predict the action. Rounder ones are often as good, and easier to read.",
  "Can I trust the answers?":
    "A fifth of the episodes is held out, and a graph of the rest predicts the decisions in them. Compare that with the mark on the bar, which is what always guessing the commonest action gets. An agent that acts partly at random can never be predicted every time. Too many cuts leave each state with few counts, and the figure falls again.",
  "How do I record my own agent?":
    "Write a row at each step, in any language. For Gymnasium and PettingZoo, the Python companion does it with one wrapper. It can also play by the graph that you export here, to test it in the real environment.",
};

/** Explains the visitor's own traces or graph. */
export class DataPage extends SitePage<DataSettings> {
  #bench: Workbench | null = null;
  #inquiry: Inquiry | null = null;
  #format: Format = "json";

  readonly #pick = (state: State) => this.adjust({ state });
  readonly #show = (data: string) => this.choose({ ...DEFAULTS, data, view: this.settings.view });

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
    super(READERS, DEFAULTS);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#intake.listen();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#intake.stop();
  }

  protected override settle(settings: DataSettings) {
    return { settings, notices: [] };
  }

  protected override start(): void {
    const { data, reading } = this.settings;
    const bench = new Workbench(choiceNamed(allSources(), data), reading, {
      refresh: this.refresh,
      onReading: (reading) => this.adjust({ reading }),
      notify: (notice) => this.notify(notice),
    });
    this.#bench = bench;
    bench.opening.settled.then(() => {
      if (bench === this.#bench && bench.report?.problem) this.adjust({ tab: "columns" });
    });
  }

  protected override stop(): void {
    this.#graphPanel.dispose();
    this.#bench?.dispose();
    this.#bench = null;
    this.#inquiry = null;
  }

  protected override updated(): void {
    this.onLink(writeLink(this.settings));
  }

  protected override render() {
    const bench = this.#bench;
    if (!bench) return nothing;
    return html`
      <div class="controls" role="group" aria-label="What to explain">
        ${selectField("Data", allSources(), this.settings.data, this.#show)}
        ${this.#agentField(bench)} ${this.#intake.button()} ${this.#exportField(bench)}
      </div>
      ${this.noticeBar()} ${this.#intake.status()} ${this.#stage(bench)}
      ${notes("Bring your own agent", NOTES)}
    `;
  }

  #agentField(bench: Workbench) {
    const { report } = bench;
    if (!report || report.agents.length < 2) return nothing;
    const { agents, agent } = report;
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
      return html`<div class="card opening">${jobStatus(opening, words, () => this.choose({}))}</div>`;
    }
    const { state } = this.settings;
    if (!graph || !this.#inquiry?.isOf(graph, state))
      this.#inquiry = graph && new Inquiry(graph, state);
    return html`<div class="stage">
      ${report ? predicatesCard(bench, report, this.settings, this.adjust) : graph && contentsCard(graph)}
      ${this.#graphCard(bench, this.#inquiry)}
      ${this.#inquiry ? this.#questionCard(this.#inquiry) : nothing}
    </div>`;
  }

  #graphCard(bench: Workbench, inquiry: Inquiry | null) {
    const [settings, panel] = [this.settings, this.#graphPanel];
    const props = inquiry && this.#pictureOf(inquiry);
    const words = { running: "Counting the rows…", again: "Count them" };
    const status = bench.fit && jobStatus(bench.fit, words, () => bench.count());
    return html`<section class="card graph" data-view=${settings.view}>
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
    const lit = litStates({ ...this.settings, ...inquiry.asking(this.settings) }, inquiry);
    return { graph, settings: this.settings, state, neighbourhood, lit };
  }

  #questionCard(inquiry: Inquiry) {
    const asking = inquiry.asking(this.settings);
    const onAsk = (changes: Partial<DataSettings>) => {
      this.#answerPanel.foldList();
      this.adjust(changes);
    };
    return html`<section class="card ask">
      <header>
        <h2><i>3</i> Ask the agent</h2>
        ${questions(asking, inquiry.graph.vocabulary, onAsk)}
        <p class="size">${graphSize(inquiry.graph.stats, "episode")}</p>
      </header>
      ${this.#answerPanel.render({
        settings: asking,
        moment: inquiry,
        announce: true,
        note:
          asking.ask === "when"
            ? ""
            : "For another state, use the menus at “Here” or click in the graph.",
      })}
    </section>`;
  }
}
