// The part of `TraceSample.read` that loads on demand.

import { Owned } from "../../base/engine.js";
import { Monitor } from "../../base/monitor.js";
import type { FileInput } from "../../files/input.js";
import { readUtf8 } from "../../files/read.js";
import { withReaders } from "../../files/readers.js";
import type { SampleHandle } from "../../generated/policygraph-import.js";
import { dialectOf } from "./options.js";
import type { TraceReadOptions } from "./types.js";

export function readSample(input: FileInput, options: TraceReadOptions): Promise<SampleHandle> {
  const [dialect, monitor] = [dialectOf(options), new Monitor(options)];
  return withReaders(options, async (readers) => {
    const reader = new Owned("reader", () => new readers.SampleReaderHandle(dialect));
    try {
      const push = (utf8: Uint8Array) => reader.use((handle) => handle.push(utf8));
      monitor.report(await readUtf8("the traces", input, monitor, push));
      return reader.finish((handle) => handle.finish());
    } finally {
      reader.dispose();
    }
  });
}
