import engineAddress from "policygraph/policygraph.wasm?url";
import readersAddress from "policygraph/policygraph-import.wasm?url";
import { withResources } from "../../../js/ui/disposable-stack.js";
import type { CallControls } from "../../../js/ui/long-call.js";
import { fetchAsset } from "./fetch-asset.js";
import { inPageTerms } from "./messages.js";
import type { Modules, Reply, Request, Tasks } from "./trace-tasks.js";
// Inline, since the offline file cannot load a worker by its address.
import InlineWorker from "./trace-tasks.js?worker&inline";

type Task = keyof Tasks;
type Input<Name extends Task> = Parameters<Tasks[Name]>[0];
type Output<Name extends Task> = Awaited<ReturnType<Tasks[Name]>>;

/** Reads traces off the page's thread, where guessing a large file's cuts would stall it. */
export class TraceWorker {
  readonly #worker = new InlineWorker();
  readonly #ended = new AbortController();

  constructor() {
    this.#worker.onerror = () => this.#ended.abort(new Error("the worker that reads it failed"));
  }

  /** Runs one task in a worker of its own. */
  static once<Name extends Task>(task: Name, input: Input<Name>, controls: CallControls) {
    return withResources((keep) => keep(new TraceWorker()).run(task, input, controls));
  }

  /** A cancelled task runs on, unheard, until the worker is disposed of. */
  async run<Name extends Task>(
    task: Name,
    input: Input<Name>,
    controls?: CallControls,
  ): Promise<Output<Name>> {
    const request: Request = { modules: await compiledModules(), task, input };
    const signals = controls ? [this.#ended.signal, controls.signal] : [this.#ended.signal];
    const [{ port1, port2 }, listening] = [new MessageChannel(), new AbortController()];
    try {
      return await new Promise<Output<Name>>((resolve, reject) => {
        for (const signal of signals) {
          signal.throwIfAborted();
          signal.addEventListener("abort", () => reject(signal.reason), listening);
        }
        port1.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
          if ("progress" in reply) controls?.onProgress(reply.progress);
          else if ("fault" in reply) reject(new Error(inPageTerms(reply.fault)));
          else resolve(reply.result as Output<Name>);
        };
        this.#worker.postMessage(request, [port2]);
      });
    } finally {
      listening.abort();
      port1.close();
    }
  }

  dispose(): void {
    this.#ended.abort();
    this.#worker.terminate();
  }
}

let modules: Modules | undefined;

/** The page fetches them, because a worker of the offline file could not. */
async function compiledModules(): Promise<Modules> {
  if (modules) return modules;
  const [engine, readers] = await Promise.all([compile(engineAddress), compile(readersAddress)]);
  modules = { engine, readers };
  return modules;
}

async function compile(address: string): Promise<WebAssembly.Module> {
  const file = await fetchAsset("the site’s reader of tables", address);
  return WebAssembly.compile(await file.arrayBuffer());
}
