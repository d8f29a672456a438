import "../../../styles/missing.css";
import { html, nothing } from "lit";
import type { Advice } from "policygraph/overcooked";
import { Job } from "../../job.js";
import { jobStatus } from "../../parts/job-status.js";
import { awaitingGraph, type Panel, type PanelHost } from "../lazy-panel.js";
import type { Study } from "../study.js";
import { type Figures, measure } from "./figures.js";
import { comparison, proposalTable } from "./tables.js";

const WORDS = { running: "Trying each predicate that the graph lacks…", again: "Look again" };
const BEFORE_WORDS = { running: "Measuring the graph as it was…", again: "Measure it" };
const SURPRISE =
  "Surprise measures how badly the graph guesses the cook’s actions in games that it has not counted. " +
  "Add a predicate to count again with it, and compare the graph before and after.";

/** "What is missing?": proposes predicates, adds one, and compares the graph before and after. */
export class MissingPanel implements Panel {
  readonly #host: PanelHost;
  #search: { readonly study: Study; readonly job: Job<Advice> } | null = null;
  /** The figures without the predicates added, and what else was chosen then. */
  #before: { readonly subject: string; readonly figures: Figures } | null = null;
  /** Works those out where they were not seen, as when a link has the predicates added already. */
  #measuring: { readonly study: Study; readonly job: Job<Figures> } | null = null;

  constructor(host: PanelHost) {
    this.#host = host;
  }

  /** The search starts when first shown. */
  render(study: Study) {
    const { settings, subject, ready } = this.#host.watch;
    if (!study.graph || !ready) return html`<div class="answer missing">${awaitingGraph()}</div>`;
    const extra = settings.extra ?? [];
    const job = this.#search?.study === study ? this.#search.job : this.#start(study);
    const advice = job.result;
    const status = study.fidelity?.status;
    const figures: Figures = {
      states: study.graph.stats.nodes,
      logLoss: advice?.logLoss ?? null,
      fidelity: status?.phase === "done" ? status.result : null,
    };
    const isComplete = advice && (study.watchesPeople || figures.fidelity);
    if (extra.length === 0 && isComplete) this.#before = { subject, figures };
    const add = (predicate: string) => this.#setExtra([...extra, predicate]);

    return html`<div class="answer missing">
      <div class="reply">
        ${advice ? html`<p class="sentence long" role="status">${advice.text}</p>` : nothing}
        ${advice ? html`<p class="quiet">${SURPRISE}</p>` : nothing}
        ${this.#added(study, extra)}
        <div class="evidence">${extra.length > 0 ? this.#comparison(study, figures) : nothing}</div>
      </div>
      <div class="evidence">
        ${advice ? proposalTable(advice, add, this.#host.inspect) : nothing}
        ${jobStatus(job, WORDS, () => {
          this.#start(study);
          this.#host.refresh();
        })}
      </div>
    </div>`;
  }

  dispose(): void {
    this.#search?.job.cancel();
    this.#search = null;
    this.#measuring?.job.cancel();
    this.#measuring = null;
  }

  #comparison(study: Study, after: Figures) {
    const { watch, refresh } = this.#host;
    const { subject, settings } = watch;
    if (this.#before?.subject === subject) return comparison(this.#before.figures, after);
    if (this.#measuring?.study !== study) {
      const job = new Job((controls) => measure(study, settings.predicates, controls), refresh);
      this.#measuring = { study, job };
    }
    const { job } = this.#measuring;
    if (!job.result) {
      return jobStatus(job, BEFORE_WORDS, () => {
        this.#measuring = null;
        refresh();
      });
    }
    this.#before = { subject, figures: job.result };
    return comparison(job.result, after);
  }

  #setExtra(extra: readonly string[]): void {
    // The button that was pressed is about to go, and would take the focus with it.
    const card = document.activeElement?.closest(".more");
    card?.querySelector<HTMLElement>("[aria-expanded=true]")?.focus({ preventScroll: true });
    this.#host.choose({ extra: extra.length > 0 ? extra : null });
  }

  #start(study: Study): Job<Advice> {
    this.dispose();
    const job = new Job((controls) => study.advise(controls), this.#host.refresh);
    this.#search = { study, job };
    return job;
  }

  #added({ discretizer }: Study, extra: readonly string[]) {
    const added = discretizer.vocabulary.variables.filter(({ name }) => extra.includes(name));
    if (added.length === 0) return nothing;
    return html`<ul class="added" aria-label="Predicates added">
      ${added.map(
        ({ name, title }) => html`<li>
          Added: <b>${title}</b>
          <button type="button" class="link" aria-label="Remove: ${title}"
            @click=${() => this.#setExtra(extra.filter((other) => other !== name))}>Remove</button>
        </li>`,
      )}
    </ul>`;
  }
}
