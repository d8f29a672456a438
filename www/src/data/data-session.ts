import {
  PolicyGraph,
  type TraceAdvice,
  type TraceReport,
  TraceSample,
  type TraceSettings,
} from "policygraph";
import { LongCall, messageOf } from "../../../js/ui/long-call.js";
import type { Source } from "./sources.js";
import { inPageTerms, throwInPageTerms } from "./trace-errors.js";
import { settingsOf, withPending } from "./trace-settings.js";

export interface DataSessionHost {
  readonly refresh: () => void;
  /** Called with the settings after the visitor has changed them; null stands for the guesses. */
  readonly onSettings: (settings: TraceSettings | null) => void;
  /** Called with the reason if the first settings were refused, and the guesses are used. */
  readonly onRefusal: (reason: string) => void;
  readonly notify: (notice: string) => void;
}

/**
 * One open source, its settings and its graph. Settings are tried on a sample of the first rows, in
 * slices on this thread, and the whole file is counted in a worker.
 */
export class DataSession {
  readonly source: Source;
  readonly opening: LongCall<void>;
  /** The first held-out agreement, to compare changes with. */
  firstAgreement: number | null = null;
  /** Tries a change on the sample. Null while there is none to try. */
  trial: LongCall<void> | null = null;
  /** Counts the whole file. Null while the settings give no graph. */
  fit: LongCall<PolicyGraph> | null = null;
  /** Looks for changes to propose. */
  advising: LongCall<TraceAdvice> | null = null;
  /** The graph and the advice stay on show while the next ones are computed. */
  graph: PolicyGraph | null = null;
  advice: TraceAdvice | null = null;
  /** What counting the whole file skipped, left out or assumed. */
  notes: readonly string[] = [];
  readonly #host: DataSessionHost;
  #traces: { file: Blob; sample: TraceSample } | null = null;
  #report: TraceReport | null = null;
  /** The report whose settings `fit` uses. It differs from `#report` while a cut is being dragged. */
  #countedReport: TraceReport | null = null;
  /** The latest change, until `#report` reflects it. */
  #pending: { settings: TraceSettings | null; isFinal: boolean } | null = null;

  constructor(source: Source, settings: TraceSettings | null, host: DataSessionHost) {
    this.source = source;
    this.#host = host;
    this.opening = new LongCall(async (controls, use) => {
      const file = await source.read();
      if (source.kind === "graph") {
        this.graph = use(PolicyGraph.load(await file.text()));
        return;
      }
      const options = { decimal: source.decimal, ...controls };
      const sample = use(await TraceSample.read(file, options).catch(throwInPageTerms));
      let report = await inspect(sample, {}, controls.signal);
      this.firstAgreement = report.fidelity?.agreement ?? null;
      try {
        if (settings) report = await inspect(sample, settings, controls.signal);
      } catch (error) {
        controls.signal.throwIfAborted();
        host.onRefusal(messageOf(error));
      }
      [this.#traces, this.#report] = [{ file, sample }, report];
      this.count();
    }, host.refresh);
  }

  /**
   * Null for a saved graph, and until the sample is read. During a trial it has the new roles and
   * cuts, but the old figures.
   */
  get report(): TraceReport | null {
    const [report, change] = [this.#report, this.#pending?.settings];
    return report && change ? withPending(report, change) : report;
  }

  /** Null unless the graph on show is that of the present settings. */
  get finishedGraph(): PolicyGraph | null {
    if (this.#isChanging) return null;
    return this.fit ? this.fit.result : this.graph;
  }

  /** Whether the advice on show is for the present settings. */
  get isAdviceCurrent(): boolean {
    return !this.#isChanging && Boolean(this.advising?.result);
  }

  /** Tries settings on the sample, and counts the whole file unless a cut is still being dragged. */
  change(settings: TraceSettings | null, isFinal = true): void {
    this.#pending = { settings, isFinal };
    this.trial ??= new LongCall(({ signal }) => this.#tryPending(signal), this.#host.refresh);
    this.#host.refresh();
  }

  /** Builds the graph that the report describes. */
  count(): void {
    const report = this.#report;
    if (!report || !this.#traces) return;
    const [{ file, sample }, { refresh }] = [this.#traces, this.#host];
    this.#countedReport = report;
    this.firstAgreement ??= report.fidelity?.agreement ?? null;
    this.#cancelCounting();
    if (report.problem) {
      this.advice = null;
      this.#show(null);
    } else {
      this.fit = new LongCall(async (controls) => {
        const notes: string[] = [];
        const counted = await PolicyGraph.fromTraces(file, {
          ...settingsOf(report),
          ...controls,
          decimal: this.source.decimal,
          onNote: (note) => notes.push(note),
          workers: 1,
        }).catch((error) => {
          if (!controls.signal.aborted) this.#show(null);
          return throwInPageTerms(error);
        });
        const phrases = report.columns.action === "action" ? this.source.phrases : undefined;
        const graph = phrases ? withPhrases(counted, phrases) : counted;
        this.#show(graph, notes);
        return graph;
      }, refresh);
      this.advising = new LongCall(async ({ signal }) => {
        const options = { ...settingsOf(report), signal };
        this.advice = await sample.adviseAsync(options).catch(throwInPageTerms);
        return this.advice;
      }, refresh);
    }
    refresh();
  }

  async dispose(): Promise<void> {
    this.#traces = null;
    this.trial?.cancel();
    this.#cancelCounting();
    await this.opening.dispose();
    this.#show(null);
  }

  get #isChanging(): boolean {
    return this.#pending !== null || this.#report !== this.#countedReport;
  }

  /**
   * A dragged cut changes faster than it can be tried, so the changes in between are skipped. A
   * change that fails or is cancelled is taken back.
   */
  async #tryPending(signal: AbortSignal): Promise<void> {
    try {
      // Lets the page draw the change first.
      await new Promise((resume) => setTimeout(resume));
      while (this.#pending && this.#traces) {
        const pending = this.#pending;
        const report = await inspect(this.#traces.sample, pending.settings ?? {}, signal);
        this.#report = report;
        this.#host.refresh();
        if (this.#pending !== pending) continue;
        this.#pending = null;
        if (!pending.isFinal) return;
        this.#host.onSettings(pending.settings && settingsOf(report));
        this.count();
      }
    } catch (error) {
      [this.#pending, this.#report] = [null, this.#countedReport];
      if (signal.aborted) return;
      this.#host.notify(`That change could not be made: ${messageOf(error)}.`);
    } finally {
      this.trial = null;
    }
  }

  #cancelCounting(): void {
    this.fit?.cancel();
    this.advising?.cancel();
    [this.fit, this.advising] = [null, null];
  }

  #show(graph: PolicyGraph | null, notes: readonly string[] = []): void {
    const old = this.graph;
    [this.graph, this.notes] = [graph, notes];
    // The views use the old graph until the next render.
    setTimeout(() => old?.dispose());
  }
}

async function inspect(sample: TraceSample, settings: TraceSettings, signal: AbortSignal) {
  // Settings may come from a link, which must not set any other option.
  const options = { ...settingsOf(settings), signal };
  const { problem, ...report } = await sample.inspectAsync(options).catch(throwInPageTerms);
  return { ...report, problem: problem && { ...problem, message: inPageTerms(problem.message) } };
}

/** Disposes of the graph. It may lack some of the actions, if they are binned or one agent is counted. */
function withPhrases(graph: PolicyGraph, phrases: NonNullable<Source["phrases"]>): PolicyGraph {
  const pairs = graph.vocabulary.actions.map(({ name, phrase }) => [name, phrases[name] ?? phrase]);
  const reworded = graph.reword({ actions: Object.fromEntries(pairs) });
  graph.dispose();
  return reworded;
}
