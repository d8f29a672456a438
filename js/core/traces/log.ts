// Hands a log's text to a reader, whether the file is text or a binary table.

import type { Monitor, Progress } from "../../base/monitor.js";
import type { OpenTable } from "../../files/binary/open.js";
import { type FileInput, sizeOf } from "../../files/input.js";
import { readUtf8 } from "../../files/read.js";

/** What messages call it. */
export const TRACES = "the traces";

export type Log = { readonly table: OpenTable } | { readonly text: FileInput };

/** What the readers need to know of where their text comes from. */
export function originOf(log: Log) {
  return "table" in log
    ? { isConverted: true, notes: log.table.notes }
    : { isStream: !Number.isFinite(sizeOf(log.text)) };
}

/** Calls `push` until it returns true or the log ends. The last report is left to the caller. */
export async function readLog(
  log: Log,
  monitor: Monitor,
  push: (utf8: Uint8Array) => unknown,
): Promise<{ progress: Progress; isCutShort: boolean }> {
  if ("table" in log) {
    const [total, encoder] = [log.table.size, new TextEncoder()];
    for await (const [text, share] of log.table.lines()) {
      if (await push(encoder.encode(text))) break;
      await monitor.yieldIfDue(() => ({ done: Math.floor(share * total), total }));
    }
    return { progress: { done: total, total }, isCutShort: false };
  }
  let isCutShort = false;
  const progress = await readUtf8(TRACES, log.text, monitor, push, () => {
    isCutShort = true;
  });
  return { progress, isCutShort };
}
