// Lends workers to tasks, and keeps idle ones for a while.

import { engineModule } from "../base/engine.js";
import { PolicyGraphError, wrap } from "../base/errors.js";
import { cancelled, type Progress } from "../base/monitor.js";
import type { ResultOf, Task, TaskName } from "./tasks.js";
import { type Listener, startThread, type Thread } from "./thread.js";

/** Wasm memory never shrinks, so ending a worker is the only way to give it back. */
const IDLE_MS = 10_000;

const idle: Member[] = [];

class Member {
  readonly #thread: Thread;
  #listener: Listener | undefined;
  #retirement: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    this.#thread = startThread({
      reply: (reply) => this.#listener?.reply(reply),
      died: (cause) => (this.#listener ? this.#listener.died(cause) : this.retire()),
    });
  }

  start(task: Task, listener: Listener): void {
    clearTimeout(this.#retirement);
    this.#listener = listener;
    this.#thread.setBusy(true);
    this.#thread.post({ module: engineModule(), task });
  }

  rest(): void {
    this.#listener = undefined;
    this.#thread.setBusy(false);
    this.#retirement = setTimeout(() => this.retire(), IDLE_MS);
    this.#retirement.unref?.();
    idle.push(this);
  }

  retire(): void {
    this.#listener = undefined;
    if (idle.includes(this)) idle.splice(idle.indexOf(this), 1);
    this.#thread.terminate();
  }
}

/** Gives back the memory of the workers that have nothing to do, without waiting. */
export function retireIdleWorkers(): void {
  for (const member of [...idle]) member.retire();
}

/** Whatever ends a task early also ends its worker, which stops it at once. */
export async function runInWorker<Name extends TaskName>(
  task: Task<Name>,
  signal: AbortSignal | undefined,
  onProgress: (progress: Progress) => void,
): Promise<ResultOf<Name>> {
  const failed = (cause: unknown) =>
    wrap("worker", "a worker failed (`workers: 0` uses none)", cause);
  let member: Member | undefined;
  let abort = () => {};
  try {
    const result = await new Promise<ResultOf<Name>>((resolve, reject) => {
      abort = () => signal && reject(cancelled(signal));
      if (signal?.aborted) return abort();
      signal?.addEventListener("abort", abort);
      member = idle.pop() ?? new Member();
      member.start(task, {
        died: (cause) => reject(failed(cause)),
        reply(reply) {
          try {
            if ("result" in reply) resolve(reply.result as ResultOf<Name>);
            else if ("progress" in reply) onProgress(reply.progress);
            else reject(new PolicyGraphError(reply.fault.code, reply.fault.message));
          } catch (error) {
            reject(error);
          }
        },
      });
    });
    member?.rest();
    return result;
  } catch (error) {
    member?.retire();
    throw error instanceof PolicyGraphError ? error : failed(error);
  } finally {
    signal?.removeEventListener("abort", abort);
  }
}
