// The part of `PolicyGraph.fromTraces` that loads on demand.

import traceWorker from "virtual:trace-worker-source";
import * as check from "../../base/check.js";
import { Monitor } from "../../base/monitor.js";
import { openTable } from "../../files/binary/open.js";
import { type FileInput, isCloneable } from "../../files/input.js";
import { loadReaders } from "../../files/readers.js";
import { runProgram } from "../../run/pool.js";
import { noteReporter } from "../notes.js";
import { phrasesOf } from "../phrases.js";
import { type Counted, countTraces } from "./count.js";
import { TRACES } from "./log.js";
import { dialectOf, settingsOf } from "./options.js";
import type { FromTracesOptions } from "./types.js";

/** Returns the saved graph. */
export async function readTraces(input: FileInput, options: FromTracesOptions): Promise<string> {
  const [settings, dialect] = [settingsOf(options), dialectOf(options)];
  const { onNote, actions = {}, inOrder = true } = options;
  const phrases = phrasesOf(actions);
  check.flag("inOrder", inOrder);
  const reportNotes = noteReporter(onNote);
  const monitor = new Monitor(options);
  const wasm = await loadReaders(options);
  const log = await openTable(TRACES, input, monitor.signal);
  const spec = { log, dialect, settings, phrases, inOrder, wasm };
  const { saved, notes, progress } = await (monitor.workers &&
  "text" in log &&
  isCloneable(log.text)
    ? runProgram<Counted>(traceWorker, spec, monitor.signal, (it) => monitor.report(it))
    : countTraces(spec, monitor));
  reportNotes(notes);
  monitor.report(progress);
  return saved;
}
