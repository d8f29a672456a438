import * as check from "../../base/check.js";
import { Owned } from "../../base/engine.js";
import { PolicyGraphError, wrap } from "../../base/errors.js";
import { type Readers, withReaders } from "../../files/readers.js";
import { type FileInput, sizeOf } from "../../files/source.js";
import { Feed } from "./feed.js";
import { dialectOf, settingsOf } from "./options.js";
import type { FromTracesOptions } from "./types.js";

/** Returns the saved graph. */
export async function countTraces(input: FileInput, options: FromTracesOptions): Promise<string> {
  const [settings, dialect] = [settingsOf(options), dialectOf(options)];
  const { onNote, inOrder = true } = options;
  check.oneOf("inOrder", inOrder, [true, false]);
  if (onNote !== undefined && typeof onNote !== "function") {
    throw check.invalid("onNote", onNote, "a function");
  }
  const feed = new Feed(input, options);

  async function count(readers: Readers, inOrder: boolean): Promise<[string, string[]]> {
    const reader = new Owned(
      "reader",
      () => new readers.TraceReaderHandle(dialect, settings, inOrder),
    );
    try {
      await feed.into((utf8) => reader.use((handle) => handle.push(utf8)));
      return reader.use((handle) => handle.finish());
    } catch (error) {
      // After a crash, which has another code, the reader cannot be asked.
      const isRefusal = error instanceof PolicyGraphError && error.code === "invalid-file";
      const mayRetry = isRefusal && inOrder && Number.isFinite(sizeOf(input));
      if (!(mayRetry && reader.use((handle) => handle.isOutOfOrder()))) throw error;
    } finally {
      reader.dispose();
    }
    return count(readers, false);
  }

  const [saved, notes] = await withReaders(options, (readers) => count(readers, inOrder));
  try {
    for (const note of notes) onNote?.(note);
  } catch (cause) {
    throw wrap("callback", "onNote threw", cause);
  }
  feed.reportDone();
  return saved;
}
