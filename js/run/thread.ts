// One worker, the same to use in a page and in Node.

import workerSource from "virtual:worker-source";
import { checkNodeVersion, nodeModule } from "../base/platform.js";
import type { Reply, Request } from "./messages.js";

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

let blobUrl: string | undefined;

export function startThread(listener: Listener): Thread {
  checkNodeVersion();
  const threads = nodeModule("node:worker_threads");
  if (threads) {
    const worker = new threads.Worker(workerSource, { eval: true, execArgv: [] });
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
  blobUrl ??= URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  const worker = new Worker(blobUrl);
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
