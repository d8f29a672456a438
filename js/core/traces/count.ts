// Reads all of a log on this thread, whether that is a worker or the caller's.

import { Owned } from "../../base/engine.js";
import { Monitor, type Progress } from "../../base/monitor.js";
import { runInSlices } from "../../base/slices.js";
import { withReaders } from "../../files/readers.js";
import type { TaskHandle, TraceReaderHandle } from "../../generated/policygraph-import.js";
import { type Log, originOf, readLog } from "./log.js";
import type { EngineOptions } from "./options.js";
import { inSlices } from "./task.js";

export interface CountSpec {
  readonly log: Log;
  readonly options: EngineOptions;
  readonly wasm: WebAssembly.Module;
}

export interface Counted<Result = string> {
  /** A saved graph, or episodes. */
  readonly result: Result;
  readonly notes: readonly string[];
  /** The last report, which is left to the caller. */
  readonly progress: Progress;
}

/** Reads any log but a stream again, if its later rows are out of order or unlike the first. */
export function countTraces<Result = string>(
  spec: CountSpec,
  monitor: Monitor,
  kind: "TraceReaderHandle" | "EpisodeReaderHandle" = "TraceReaderHandle",
): Promise<Counted<Result>> {
  const { log, options } = spec;
  return withReaders(spec, async (readers) => {
    const create = () => new readers[kind](options, originOf(log));
    const reader = new Owned("reader", create);
    // Learning reads no bytes, so it can be cancelled but reports no progress.
    const learning = new Monitor({ signal: monitor.signal });
    const run = <Output>(start: (handle: TraceReaderHandle) => TaskHandle) =>
      runInSlices(
        inSlices<Output | null>(() => reader.use(start)),
        learning,
      );
    const push = (utf8: Uint8Array) => run((handle) => handle.push(utf8));
    try {
      for (;;) {
        const { progress, isCutShort } = await readLog(log, monitor, push);
        const counted = await run<[Result, string[]]>((it) => it.finish(isCutShort));
        if (counted) return { result: counted[0], notes: counted[1], progress };
      }
    } finally {
      reader.dispose();
    }
  });
}
