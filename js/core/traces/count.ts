// Counts traces on this thread, whether that is a worker or the caller's.

import { Owned } from "../../base/engine.js";
import type { Monitor, Progress } from "../../base/monitor.js";
import { withReaders } from "../../files/readers.js";
import { type Log, originOf, readLog } from "./log.js";
import type { dialectOf, settingsOf } from "./options.js";

export interface CountSpec {
  readonly log: Log;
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

/** Reads any log but a stream again, if its later rows are out of order or unlike the first. */
export function countTraces(spec: CountSpec, monitor: Monitor): Promise<Counted> {
  const { log, dialect, settings, phrases, inOrder } = spec;
  return withReaders(spec, async ({ TraceReaderHandle }) => {
    const create = () => new TraceReaderHandle(dialect, settings, originOf(log), inOrder);
    const reader = new Owned("reader", create);
    const push = (utf8: Uint8Array) => reader.use((handle) => handle.push(utf8));
    try {
      for (;;) {
        const { progress, isCutShort } = await readLog(log, monitor, push);
        const [saved, notes] = reader.use((handle) => handle.finish(isCutShort, phrases)) ?? [];
        if (saved) return { saved, notes, progress };
      }
    } finally {
      reader.dispose();
    }
  });
}
