import type { TraceReport, TraceSettings } from "policygraph";
import type { CallControls } from "../../../js/ui/long-call.js";
import { inPageTerms } from "./messages.js";
import type { TraceFile } from "./trace-tasks.js";
import { TraceWorker } from "./trace-worker.js";

/** Tries settings on a file's first rows, which a worker holds. It takes one call at a time. */
export class SampleInspector {
  readonly #traces: TraceFile;
  #worker: TraceWorker | null = null;

  constructor(traces: TraceFile) {
    this.#traces = traces;
  }

  async inspect(settings: TraceSettings, controls: CallControls): Promise<TraceReport> {
    try {
      const worker = this.#worker ?? (await this.#startWorker(controls));
      const { problem, ...report } = await worker.run("inspect", settings, controls);
      return {
        ...report,
        problem: problem && { ...problem, message: inPageTerms(problem.message) },
      };
    } catch (error) {
      // Only ending the worker stops a cancelled inspection. The next call starts another.
      this.dispose();
      throw error;
    }
  }

  dispose(): void {
    this.#worker?.dispose();
    this.#worker = null;
  }

  async #startWorker(controls: CallControls): Promise<TraceWorker> {
    const worker = new TraceWorker();
    this.#worker = worker;
    await worker.run("readSample", this.#traces, controls);
    return worker;
  }
}
