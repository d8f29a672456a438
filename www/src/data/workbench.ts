import { PolicyGraph, type TraceAdvice, type TraceReport, type TraceSettings } from "policygraph";
import { type CallControls, LongCall, messageOf } from "../../../js/ui/long-call.js";
import { readingOf, withPending } from "./readings.js";
import { SampleInspector } from "./sample-inspector.js";
import type { Source } from "./sources.js";
import type { TraceFile } from "./trace-tasks.js";
import { TraceWorker } from "./trace-worker.js";

export interface WorkbenchHost {
  readonly refresh: () => void;
  /** Told how the rows are read after a change by the visitor; null for the guesses. */
  readonly onReading: (reading: TraceSettings | null) => void;
  /** Told why the reading that it was opened with gave way to the guesses. */
  readonly onMisfit: (reason: string) => void;
  readonly notify: (notice: string) => void;
}

/** One source, how it is read, and the graph that comes of that. */
export class Workbench {
  readonly source: Source;
  readonly opening: LongCall<void>;
  /** The first fidelity that there was, to compare changes with. */
  firstAgreement: number | null = null;
  /** Tries a change on the first rows. Null while there is none to try. */
  trial: LongCall<void> | null = null;
  /** Counts the whole file. Null while the settings give no graph. */
  fit: LongCall<PolicyGraph> | null = null;
  /** Looks for changes to propose. */
  advising: LongCall<TraceAdvice> | null = null;
  /** The graph and the advice stay on show while the next ones are worked out. */
  graph: PolicyGraph | null = null;
  advice: TraceAdvice | null = null;
  /** What counting the whole file skipped, left out or assumed. */
  notes: readonly string[] = [];
  readonly #host: WorkbenchHost;
  #content: { traces: TraceFile; inspector: SampleInspector } | null = null;
  #report: TraceReport | null = null;
  /** The report that `fit` counts by. It differs from the other while a cut is being dragged. */
  #settledReport: TraceReport | null = null;
  /** The latest change, until the report has caught up with it. */
  #wanted: { reading: TraceSettings | null; settled: boolean } | null = null;

  constructor(source: Source, reading: TraceSettings | null, host: WorkbenchHost) {
    this.source = source;
    this.#host = host;
    this.opening = new LongCall(async (controls, keep) => {
      const file = await source.read();
      if (source.kind === "graph") {
        this.graph = keep(PolicyGraph.load(await file.text()));
        return;
      }
      const traces = { file, decimal: source.decimal };
      const inspector = keep(new SampleInspector(traces));
      let report = await inspector.inspect({}, controls);
      this.firstAgreement = report.fidelity?.agreement ?? null;
      try {
        if (reading) report = await inspector.inspect(reading, controls);
      } catch (error) {
        controls.signal.throwIfAborted();
        host.onMisfit(messageOf(error));
      }
      [this.#content, this.#report] = [{ traces, inspector }, report];
      this.count();
    }, host.refresh);
  }

  /**
   * Null for a saved graph, and until the first rows are read. During a trial it has the new roles
   * and cuts, but the old figures.
   */
  get report(): TraceReport | null {
    const [report, change] = [this.#report, this.#wanted?.reading];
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

  /** Tries a reading on the first rows. Once it is settled, the whole file is counted by it. */
  read(reading: TraceSettings | null, settled = true): void {
    this.#wanted = { reading, settled };
    this.trial ??= new LongCall((controls) => this.#catchUp(controls), this.#host.refresh);
    this.#host.refresh();
  }

  /** Builds the graph that the report describes. */
  count(): void {
    const report = this.#report;
    if (!report || !this.#content) return;
    const input = { ...this.#content.traces, settings: readingOf(report) };
    const { refresh } = this.#host;
    this.#settledReport = report;
    this.firstAgreement ??= report.fidelity?.agreement ?? null;
    this.#cancelCounting();
    if (report.problem) {
      this.advice = null;
      this.#show(null);
    } else {
      this.fit = new LongCall(async (controls) => {
        try {
          const { saved, notes } = await TraceWorker.once("count", input, controls);
          const phrases = report.columns.action === "action" ? this.source.phrases : undefined;
          const graph = withPhrases(PolicyGraph.load(saved), phrases);
          this.#show(graph, notes);
          return graph;
        } catch (error) {
          if (!controls.signal.aborted) this.#show(null);
          throw error;
        }
      }, refresh);
      this.advising = new LongCall(async (controls) => {
        this.advice = await TraceWorker.once("advise", input, controls);
        return this.advice;
      }, refresh);
    }
    refresh();
  }

  async dispose(): Promise<void> {
    this.#content = null;
    this.trial?.cancel();
    this.#cancelCounting();
    await this.opening.dispose();
    this.#show(null);
  }

  get #isChanging(): boolean {
    return this.#wanted !== null || this.#report !== this.#settledReport;
  }

  /**
   * A dragged cut changes faster than it can be tried, so the changes in between are skipped. A
   * change that fails or is cancelled is taken back.
   */
  async #catchUp(controls: CallControls): Promise<void> {
    try {
      while (this.#wanted && this.#content) {
        const wanted = this.#wanted;
        const report = await this.#content.inspector.inspect(wanted.reading ?? {}, controls);
        this.#report = report;
        this.#host.refresh();
        if (this.#wanted !== wanted) continue;
        this.#wanted = null;
        if (!wanted.settled) return;
        this.#host.onReading(wanted.reading && readingOf(report));
        this.count();
      }
    } catch (error) {
      [this.#wanted, this.#report] = [null, this.#settledReport];
      if (controls.signal.aborted) return;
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
    // The views let go of it at the next render.
    setTimeout(() => old?.dispose());
  }
}

/** Takes over the graph, and returns one that speaks of its actions in these words. */
function withPhrases(graph: PolicyGraph, phrases: Source["phrases"]): PolicyGraph {
  if (!phrases) return graph;
  const { variables, actions } = graph.vocabulary;
  const worded = actions.map((it) => ({ ...it, phrase: phrases[it.name] ?? it.phrase }));
  const saved = { ...JSON.parse(graph.save()), vocabulary: { variables, actions: worded } };
  graph.dispose();
  return PolicyGraph.load(JSON.stringify(saved));
}
