// The program of a `TraceWorker`.

import { init, PolicyGraph, type Progress, TraceSample, type TraceSettings } from "policygraph";
import { messageOf } from "../../../js/ui/long-call.js";

export interface Modules {
  readonly engine: WebAssembly.Module;
  readonly readers: WebAssembly.Module;
}

export interface TraceFile {
  readonly file: Blob;
  /** The decimal mark, where the visitor had to say which it is. */
  readonly decimal?: "." | "," | undefined;
}

interface FileAndSettings extends TraceFile {
  readonly settings: TraceSettings;
}

interface ReadOptions {
  readonly wasm: WebAssembly.Module;
  readonly onProgress: (progress: Progress) => void;
}

let sample: TraceSample;

const TASKS = {
  async readSample({ file, decimal }: TraceFile, options: ReadOptions) {
    sample = await TraceSample.read(file, { decimal, ...options });
  },
  inspect: (settings: TraceSettings) => sample.inspect(settings),
  async advise({ file, decimal, settings }: FileAndSettings, { wasm }: ReadOptions) {
    return (await TraceSample.read(file, { decimal, wasm })).advise(settings);
  },
  async count({ file, decimal, settings }: FileAndSettings, options: ReadOptions) {
    const notes: string[] = [];
    const onNote = (note: string) => notes.push(note);
    const graph = await PolicyGraph.fromTraces(file, { ...settings, ...options, decimal, onNote });
    return { saved: graph.save(), notes };
  },
};

export type Tasks = typeof TASKS;

/** The replies go to the port that comes with the request. */
export interface Request {
  readonly modules: Modules;
  readonly task: keyof Tasks;
  readonly input: unknown;
}

export type Reply = { result: unknown } | { progress: Progress } | { fault: string };

addEventListener("message", async ({ data, ports: [port] }: MessageEvent<Request>) => {
  const reply = (message: Reply) => port?.postMessage(message);
  const options = {
    wasm: data.modules.readers,
    onProgress: (progress: Progress) => reply({ progress }),
  };
  try {
    await init(data.modules.engine);
    reply({ result: await TASKS[data.task](data.input as never, options) });
  } catch (error) {
    reply({ fault: messageOf(error) });
  }
});
