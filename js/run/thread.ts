// One interface to a Web Worker and to Node's worker thread.

import { checkNodeVersion, nodeModule } from "../base/platform.js";
import type { Reply, Request } from "./serve.js";

export interface Listener {
  reply(reply: Reply): void;
  died(cause: unknown): void;
}

export interface Thread {
  post(request: Request): void;
  /** In Node, whether the worker keeps the process alive. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

/** By program. */
const blobUrls = new Map<string, string>();

export function startThread(program: string, listener: Listener): Thread {
  checkNodeVersion();
  const threads = nodeModule("node:worker_threads");
  if (threads) {
    const worker = new threads.Worker(program, { eval: true, execArgv: [] });
    worker
      .on("message", listener.reply)
      .on("error", listener.died)
      .on("messageerror", listener.died);
    worker.on("exit", (code) => listener.died(`it exited with code ${code}`));
    return {
      post: (request) => worker.postMessage(request),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  }
  const url =
    blobUrls.get(program) ?? URL.createObjectURL(new Blob([program], { type: "text/javascript" }));
  blobUrls.set(program, url);
  const worker = new Worker(url);
  worker.onmessage = (event: MessageEvent<Reply>) => listener.reply(event.data);
  worker.onmessageerror = () => listener.died("its reply could not be read");
  worker.onerror = (event) =>
    listener.died(event.message ?? "does the page allow `worker-src blob:`?");
  return {
    post: (request) => worker.postMessage(request),
    setBusy: () => {},
    terminate: () => worker.terminate(),
  };
}
