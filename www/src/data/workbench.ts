import {
  PolicyGraph,
  type TraceAdvice,
  type TraceReport,
  TraceSample,
  type TraceSettings,
} from "policygraph";
import { Job, messageOf } from "../job.js";
import type { Source } from "./sources.js";

/** One source, how it is read, and the graph that comes of that. */
export class Workbench {
  readonly source: Source;
  readonly opening: Job<void>;
  /** Null for a saved graph, and until the first rows are read. */
  report: TraceReport | null = null;
  /** The first fidelity that there was, to compare changes with. */
  firstAgreement: number | null = null;
  advice: TraceAdvice | null = null;
  /** What the whole file had that its first rows did not show. */
  notes: readonly string[] = [];
  /** Counts the whole file. Null while the settings give no graph. */
  fit: Job<PolicyGraph> | null = null;
  /** Stays on show while the next one is counted. */
  graph: PolicyGraph | null = null;
  #content: { file: Blob; sample: TraceSample } | null = null;
  readonly #onChange: () => void;

  constructor(
    source: Source,
    reading: TraceSettings | null,
    onChange: () => void,
    onUnusable: (reason: string) => void,
  ) {
    this.source = source;
    this.#onChange = onChange;
    this.opening = new Job(async (controls, keep) => {
      const file = await source.read();
      if (source.kind === "graph") {
        this.graph = keep(PolicyGraph.load(await file.text()));
        return;
      }
      const sample = keep(await TraceSample.read(file, controls));
      controls.signal.throwIfAborted();
      this.#content = { file, sample };
      this.report = sample.inspect();
      this.firstAgreement = this.report.fidelity?.agreement ?? null;
      try {
        if (reading) this.report = sample.inspect(reading);
      } catch (error) {
        onUnusable(messageOf(error));
      }
      this.count();
    }, onChange);
  }

  /** Tries settings on the first rows alone, which is quick enough to follow a dragged cut. */
  preview(reading: TraceSettings): void {
    this.report = this.#content?.sample.inspect(reading) ?? null;
    this.#onChange();
  }

  /** Builds the graph that the report describes. */
  count(): void {
    const { report } = this;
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
        const notes: string[] = [];
        const onNote = (note: string) => notes.push(note);
        try {
          const counted = await PolicyGraph.fromTraces(file, { ...report, ...controls, onNote });
          const isUsualAction = report.columns.action === "action";
          const graph = withPhrases(counted, isUsualAction ? this.source.phrases : undefined);
          if (controls.signal.aborted) graph.dispose();
          controls.signal.throwIfAborted();
          this.#show(graph);
          this.notes = notes;
          this.advice = sample.advise(report);
          return graph;
        } catch (error) {
          if (!controls.signal.aborted) this.#show(null);
          throw error;
        }
      }, this.#onChange);
    }
    this.#onChange();
  }

  /** Null unless the graph on show is that of the present settings. */
  get finishedGraph(): PolicyGraph | null {
    return this.fit ? this.fit.result : this.graph;
  }

  async dispose(): Promise<void> {
    this.fit?.cancel();
    await this.opening.dispose();
    this.#show(null);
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
