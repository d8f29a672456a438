// The parts of `PolicyGraph.fromTraces` and `Episodes.fromTraces` that load on demand.

import traceWorker from "virtual:trace-worker-source";
import { Monitor } from "../../base/monitor.js";
import { openTable } from "../../files/binary/open.js";
import { type FileInput, isCloneable } from "../../files/input.js";
import { loadReaders, withReaders } from "../../files/readers.js";
import type { EpisodesHandle } from "../../generated/policygraph-import.js";
import { runProgram } from "../../run/pool.js";
import { noteReporter } from "../notes.js";
import { type Counted, type CountSpec, countTraces } from "./count.js";
import { TRACES } from "./log.js";
import { type EngineOptions, engineOptions } from "./options.js";
import type { FromTracesOptions } from "./types.js";

/** Returns the saved graph. */
export function readTraces(input: FileInput, options: FromTracesOptions): Promise<string> {
  return read(input, options, (spec, monitor) =>
    monitor.workers && "text" in spec.log && isCloneable(spec.log.text)
      ? runProgram<Counted>(traceWorker, spec, monitor.signal, (it) => monitor.report(it))
      : countTraces(spec, monitor),
  );
}

/** Episodes stay in this thread's wasm, so no worker reads them. The caller owns the handle. */
export function readEpisodes(
  input: FileInput,
  options: FromTracesOptions,
): Promise<EpisodesHandle> {
  return read(input, options, (spec, monitor) => countTraces(spec, monitor, "EpisodeReaderHandle"));
}

async function read<Result>(
  input: FileInput,
  options: FromTracesOptions,
  count: (spec: CountSpec, monitor: Monitor) => Promise<Counted<Result>>,
): Promise<Result> {
  const given = engineOptions(options);
  const reportNotes = noteReporter(options.onNote);
  const monitor = new Monitor(options);
  const wasm = await loadReaders(options);
  await withReaders(options, (readers) => readers.checkTraceOptions(given));
  // A copy, since a framework's proxy cannot be posted to a worker.
  const copy: EngineOptions = JSON.parse(JSON.stringify(given));
  const log = await openTable(TRACES, input, monitor.signal);
  const spec = { log, options: copy, wasm };
  const { result, notes, progress } = await count(spec, monitor);
  reportNotes(notes);
  monitor.report(progress);
  return result;
}
