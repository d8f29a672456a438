// Counts traces on this thread, whether that is a worker or the caller's.

import { Owned } from "../../base/engine.js";
import { PolicyGraphError } from "../../base/errors.js";
import type { Monitor, Progress } from "../../base/monitor.js";
import { type FileInput, sizeOf } from "../../files/input.js";
import { readUtf8 } from "../../files/read.js";
import { withReaders } from "../../files/readers.js";
import type { dialectOf, settingsOf } from "./options.js";

export interface CountSpec {
  readonly input: FileInput;
  readonly dialect: ReturnType<typeof dialectOf>;
  readonly settings: ReturnType<typeof settingsOf>;
  /** Pairs of an action's name and its phrase. */
  readonly phrases: readonly (readonly string[])[];
  readonly inOrder: boolean;
  readonly wasm: WebAssembly.Module;
}

export interface Counted {
  readonly saved: string;
  readonly notes: readonly string[];
  /** The last report, which is left to the caller. */
  readonly progress: Progress;
}

/** If the rows turn out not to be in order, it reads any input but a stream again. */
export function countTraces(spec: CountSpec, monitor: Monitor): Promise<Counted> {
  const { input, dialect, settings, phrases, inOrder } = spec;
  return withReaders(spec, async ({ TraceReaderHandle }) => {
    const reader = new Owned("reader", () => new TraceReaderHandle(dialect, settings, inOrder));
    try {
      const push = (utf8: Uint8Array) => reader.use((handle) => handle.push(utf8));
      const progress = await readUtf8("the traces", input, monitor, push);
      const [saved, notes] = reader.use((handle) => handle.finish(phrases));
      return { saved, notes, progress };
    } catch (error) {
      // After a crash, which has another code, the reader cannot be asked.
      const isRefusal = error instanceof PolicyGraphError && error.code === "invalid-file";
      const mayRetry = isRefusal && inOrder && Number.isFinite(sizeOf(input));
      if (!(mayRetry && reader.use((handle) => handle.isOutOfOrder()))) throw error;
    } finally {
      reader.dispose();
    }
    return countTraces({ ...spec, inOrder: false }, monitor);
  });
}
