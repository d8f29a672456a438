// Files whose reader takes the whole text at once.

import * as check from "../base/check.js";
import { PolicyGraphError } from "../base/errors.js";
import { Monitor, type WorkOptions } from "../base/monitor.js";
import type { FileInput } from "./input.js";
import { readText } from "./read.js";
import { loadReaders, type ReaderOptions, type Readers, withReaders } from "./readers.js";

/** A little under V8's longest string. */
const MAX_TEXT_LENGTH = 500_000_000;

/**
 * Decodes the files that are given, and hands their texts to a reader. Each file is one step of
 * progress, and the reader the last.
 */
export async function readWhole<T>(
  files: Readonly<Record<string, FileInput | undefined>>,
  options: ReaderOptions & WorkOptions,
  read: (readers: Readers, texts: Partial<Record<string, string>>) => T,
): Promise<T> {
  const monitor = new Monitor(check.object("options", options));
  const given = Object.entries(files).filter(([, input]) => input !== undefined);
  const texts: Record<string, string> = {};
  const total = given.length + 1;
  await loadReaders(options);
  for (const [index, [name, input]] of given.entries()) {
    let text = "";
    await readText(name, input as FileInput, new Monitor({ signal: monitor.signal }), (piece) => {
      if (text.length + piece.length > MAX_TEXT_LENGTH) {
        throw new PolicyGraphError("limit", `${name}: it passes the limit of 500 MB of text`);
      }
      text += piece;
    });
    texts[name] = text;
    monitor.report({ done: index + 1, total });
  }
  const result = await withReaders(options, (readers) => read(readers, texts));
  monitor.report({ done: total, total });
  return result;
}
