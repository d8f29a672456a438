import { Owned } from "../../base/engine.js";
import { withReaders } from "../../files/readers.js";
import type { FileInput } from "../../files/source.js";
import type { SampleHandle } from "../../generated/policygraph-import.js";
import { Feed } from "./feed.js";
import { dialectOf } from "./options.js";
import type { TraceReadOptions } from "./types.js";

export function readSample(input: FileInput, options: TraceReadOptions): Promise<SampleHandle> {
  const [dialect, feed] = [dialectOf(options), new Feed(input, options)];
  return withReaders(options, async (readers) => {
    const reader = new Owned("reader", () => new readers.SampleReaderHandle(dialect));
    try {
      await feed.into((utf8) => reader.use((handle) => handle.push(utf8)));
      feed.reportDone();
      return reader.finish((handle) => handle.finish());
    } finally {
      reader.dispose();
    }
  });
}
