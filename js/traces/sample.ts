import * as check from "../check.js";
import { engineModule, Owned } from "../engine.js";
import type { SampleHandle } from "../generated/policygraph-import.js";
import type { FileInput } from "../text/source.js";
import { settingsOf } from "./options.js";
import type { TraceAdvice, TraceReadOptions, TraceReport, TraceSettings } from "./types.js";

/** The first 50,000 rows of a file, kept so that settings can be tried on them quickly. */
export class TraceSample {
  readonly #handle: Owned<SampleHandle>;

  private constructor(handle: SampleHandle) {
    this.#handle = new Owned("sample", () => handle);
  }

  /** Reads no more of the file than it needs, and closes a stream. */
  static async read(traces: FileInput, options: TraceReadOptions = {}): Promise<TraceSample> {
    engineModule();
    const { readSample } = await import("./read-sample.js");
    return new TraceSample(await readSample(traces, check.object("options", options)));
  }

  /** Completes the settings by guessing, and tells how faithful that graph would be. */
  inspect(settings: TraceSettings = {}): TraceReport {
    const checked = settingsOf(settings);
    return this.#handle.use((handle) => handle.inspect(checked));
  }

  /** What the predicates miss, and which can go. It has nothing to say without held-out rows. */
  advise(settings: TraceSettings = {}): TraceAdvice {
    const checked = settingsOf(settings);
    return this.#handle.use((handle) => handle.advise(checked));
  }

  /** Frees its wasm memory at once, which the garbage collector otherwise does later. */
  dispose(): void {
    this.#handle.dispose();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** Tells how `PolicyGraph.fromTraces` would understand a file, from its first rows. */
export async function inspectTraces(
  traces: FileInput,
  options: TraceSettings & TraceReadOptions = {},
): Promise<TraceReport> {
  const sample = await TraceSample.read(traces, options);
  try {
    return sample.inspect(options);
  } finally {
    sample.dispose();
  }
}
