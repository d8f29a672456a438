import { PolicyGraph, type TraceAdvice, type TraceReport, type TraceSettings } from "policygraph";
import { Job, type JobControls, messageOf } from "../job.js";
import { readingOf } from "./readings.js";
import type { Source } from "./sources.js";
import { TraceWorker } from "./trace-worker.js";

export interface WorkbenchHost {
  readonly refresh: () => void;
  /** Told how the rows are now read; null for the guesses. */
  readonly onReading: (reading: TraceSettings | null) => void;
  readonly notify: (notice: string) => void;
}

/** One source, how it is read, and the graph that comes of that. */
export class Workbench {
  readonly source: Source;
  readonly opening: Job<void>;
  /** The first fidelity that there was, to compare changes with. */
  firstAgreement: number | null = null;
  advice: TraceAdvice | null = null;
  /** What the whole file had that its first rows did not show. */
  notes: readonly string[] = [];
  /** Counts the whole file. Null while the settings give no graph. */
  fit: Job<PolicyGraph> | null = null;
  /** Stays on show while the next one is counted. */
  graph: PolicyGraph | null = null;
  readonly #host: WorkbenchHost;
  /** The worker holds the file's first rows. */
  #content: { file: Blob; sample: TraceWorker } | null = null;
  #report: TraceReport | null = null;
  /** The latest change, until the report has caught up with it. */
  #wanted: { reading: TraceSettings | null; settled: boolean } | null = null;

  constructor(source: Source, reading: TraceSettings | null, host: WorkbenchHost) {
    this.source = source;
    this.#host = host;
    this.opening = new Job(async (controls, keep) => {
      const file = await source.read();
      if (source.kind === "graph") {
        this.graph = keep(PolicyGraph.load(await file.text()));
        return;
      }
      const sample = keep(new TraceWorker());
      await sample.run("readSample", file, controls);
      let report = await sample.run("inspect", {}, controls);
      this.firstAgreement = report.fidelity?.agreement ?? null;
      try {
        if (reading) report = await sample.run("inspect", reading, controls);
      } catch (error) {
        controls.signal.throwIfAborted();
        host.onReading(null);
        host.notify(
          `The link’s reading does not suit this data: ${messageOf(error)}. The guesses are shown.`,
        );
      }
      [this.#content, this.#report] = [{ file, sample }, report];
      this.count();
    }, host.refresh);
  }

  /** Null for a saved graph, and until the first rows are read. Its cuts are ahead of its figures. */
  get report(): TraceReport | null {
    const [report, moved] = [this.#report, this.#wanted?.reading?.cuts];
    if (!report || !moved) return report;
    const details = report.details.map((column) =>
      Object.hasOwn(moved, column.name) ? { ...column, cuts: moved[column.name] ?? null } : column,
    );
    return { ...report, details, cuts: { ...report.cuts, ...moved } };
  }

  /** Null unless the graph on show is that of the present settings. */
  get finishedGraph(): PolicyGraph | null {
    if (this.#wanted?.settled) return null;
    return this.fit ? this.fit.result : this.graph;
  }

  /** Tries a reading on the first rows. Once it is settled, the whole file is counted by it. */
  read(reading: TraceSettings | null, settled = true): void {
    const isIdle = this.#wanted === null;
    this.#wanted = { reading, settled };
    if (isIdle) this.#catchUp();
    this.#host.refresh();
  }

  /** Builds the graph that the report describes. */
  count(): void {
    const report = this.#report;
    if (!report || !this.#content) return;
    const { file, sample } = this.#content;
    this.firstAgreement ??= report.fidelity?.agreement ?? null;
    this.fit?.cancel();
    this.fit = null;
    if (report.problem) {
      this.advice = null;
      this.#show(null);
    } else {
      this.fit = new Job(async (controls) => {
        try {
          return await this.#count(file, sample, report, controls);
        } catch (error) {
          if (!controls.signal.aborted) this.#show(null);
          throw error;
        }
      }, this.#host.refresh);
    }
    this.#host.refresh();
  }

  async dispose(): Promise<void> {
    this.#content = null;
    this.fit?.cancel();
    await this.opening.dispose();
    this.#show(null);
  }

  /** A dragged cut changes faster than it can be tried, so the changes in between are skipped. */
  async #catchUp(): Promise<void> {
    while (this.#wanted && this.#content) {
      const wanted = this.#wanted;
      const outcome = await this.#content.sample
        .run("inspect", wanted.reading ?? {})
        .catch(messageOf);
      if (!this.#content) return;
      if (typeof outcome !== "string") this.#report = outcome;
      this.#host.refresh();
      if (this.#wanted !== wanted) continue;
      this.#wanted = null;
      if (typeof outcome === "string") {
        this.#host.notify(`That change could not be made: ${outcome}.`);
      } else if (wanted.settled) {
        this.#host.onReading(wanted.reading && readingOf(outcome));
        this.count();
      }
    }
  }

  async #count(file: Blob, sample: TraceWorker, report: TraceReport, controls: JobControls) {
    const settings = readingOf(report);
    const [{ saved, notes }, advice] = await Promise.all([
      TraceWorker.once("count", { file, settings }, controls),
      sample.run("advise", settings, controls),
    ]);
    controls.signal.throwIfAborted();
    const phrases = report.columns.action === "action" ? this.source.phrases : undefined;
    const graph = withPhrases(PolicyGraph.load(saved), phrases);
    this.#show(graph);
    [this.notes, this.advice] = [notes, advice];
    return graph;
  }

  #show(graph: PolicyGraph | null): void {
    const old = this.graph;
    this.graph = graph;
    this.notes = [];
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
