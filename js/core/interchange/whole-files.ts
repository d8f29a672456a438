import * as check from "../../base/check.js";
import { Monitor, type WorkOptions } from "../../base/monitor.js";
import { readText } from "../../files/read.js";
import { type ReaderOptions, type Readers, withReaders } from "../../files/readers.js";
import type { FileInput } from "../../files/source.js";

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
  for (const [index, [name, input]] of given.entries()) {
    texts[name] = await readText(name, input as FileInput, new Monitor({ signal: monitor.signal }));
    monitor.report({ done: index + 1, total });
  }
  const result = await withReaders(options, (readers) => read(readers, texts));
  monitor.report({ done: total, total });
  return result;
}
