import "../../../styles/missing.css";
import { html, nothing } from "lit";
import type { Advice } from "policygraph/overcooked";
import { callStatus } from "../../../../js/ui/call-status.js";
import { LongCall } from "../../../../js/ui/long-call.js";
import { awaitingGraph, type Panel, type PanelHost } from "../lazy-panel.js";
import type { Cook } from "../subject.js";
import { advise, type Metrics, measure } from "./metrics.js";
import { comparison, proposalTable } from "./tables.js";

const WORDS = { running: "Trying each predicate that the graph lacks…", again: "Look again" };
const BEFORE_WORDS = { running: "Measuring the graph as it was…", again: "Measure it" };
const SURPRISE =
  "Surprise measures how badly the graph guesses the cook’s actions in games that it has not counted. " +
  "Add a predicate to count again with it, and compare the graph before and after.";

/** "What is missing?": proposes predicates, adds one, and compares the graph before and after. */
export class MissingPanel implements Panel {
  readonly #host: PanelHost;
  #search: { readonly subject: Cook; readonly call: LongCall<Advice> } | null = null;
  /** The metrics without the predicates added, and what else was chosen then. */
  #before: { readonly subjectKey: string; readonly metrics: Metrics } | null = null;
  /** Measures `#before` if it was never on show, as when a link already has added predicates. */
  #measuring: { readonly subject: Cook; readonly call: LongCall<Metrics> } | null = null;

  constructor(host: PanelHost) {
    this.#host = host;
  }

  /** The search starts when first shown. */
  render(subject: Cook) {
    const { settings, subjectKey, ready } = this.#host.session;
    if (!subject.graph || !ready) return html`<div class="answer missing">${awaitingGraph()}</div>`;
    if (subject.learned)
      return html`<p class="quiet">Found predicates are already chosen from all that
      this kitchen has, so there is none to propose. More states may help.
      <button type="button" class="link" @click=${() => this.#host.choose({ predicates: "D11" })}>See what D11 is missing</button></p>`;
    const extra = settings.extra ?? [];
    const call = this.#search?.subject === subject ? this.#search.call : this.#start(subject);
    const advice = call.result;
    const metrics: Metrics = {
      states: subject.graph.stats.nodes,
      logLoss: advice?.logLoss ?? null,
      fidelity: subject.fidelity?.result ?? null,
    };
    const isComplete = advice && (!subject.run || metrics.fidelity);
    if (extra.length === 0 && isComplete) this.#before = { subjectKey, metrics };
    const add = (predicate: string) => this.#setExtra([...extra, predicate]);

    return html`<div class="answer missing">
      <div class="reply">
        ${advice ? html`<p class="sentence long" role="status">${advice.text}</p>` : nothing}
        ${advice ? html`<p class="quiet">${SURPRISE} ${settings.define ? "The search and its surprise leave out your own predicates." : ""}</p>` : nothing}
        ${this.#added(subject, extra)}
        <div class="evidence">${extra.length > 0 ? this.#comparison(subject, metrics) : nothing}</div>
      </div>
      <div class="evidence">
        ${advice ? proposalTable(advice, add, this.#host.inspect) : nothing}
        ${callStatus(call, WORDS)}
      </div>
    </div>`;
  }

  dispose(): void {
    this.#search?.call.cancel();
    this.#search = null;
    this.#measuring?.call.cancel();
    this.#measuring = null;
  }

  #comparison(subject: Cook, after: Metrics) {
    const { session, refresh } = this.#host;
    const { subjectKey, settings } = session;
    if (this.#before?.subjectKey === subjectKey) return comparison(this.#before.metrics, after);
    if (this.#measuring?.subject !== subject) {
      const call = new LongCall(
        (controls) => measure(subject, settings.predicates, controls),
        refresh,
      );
      this.#measuring = { subject, call };
    }
    const { call } = this.#measuring;
    if (!call.result) return callStatus(call, BEFORE_WORDS);
    this.#before = { subjectKey, metrics: call.result };
    return comparison(call.result, after);
  }

  #setExtra(extra: readonly string[]): void {
    // The button that was pressed is about to go, and would take the focus with it.
    const card = document.activeElement?.closest(".more");
    card?.querySelector<HTMLElement>("[aria-expanded=true]")?.focus({ preventScroll: true });
    this.#host.choose({ extra: extra.length > 0 ? extra : null });
  }

  #start(subject: Cook): LongCall<Advice> {
    this.dispose();
    const call = new LongCall((controls) => advise(subject, controls), this.#host.refresh);
    this.#search = { subject, call };
    return call;
  }

  #added({ discretizer }: Cook, extra: readonly string[]) {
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
