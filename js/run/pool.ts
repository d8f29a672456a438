// Lends workers to tasks, and keeps idle ones for a while.

import engineWorker from "virtual:worker-source";
import { engineModule } from "../base/engine.js";
import { PolicyGraphError, wrap } from "../base/errors.js";
import { cancelled, type Progress } from "../base/monitor.js";
import { runtimes } from "./runtime.js";
import type { ResultOf, Task, TaskName } from "./tasks.js";
import { type Listener, startThread, type Thread } from "./thread.js";

/** Wasm memory never shrinks, so ending a worker is the only way to give it back. */
const IDLE_MS = 10_000;

const idle = new Set<PooledWorker>();

class PooledWorker {
  /** The source of a script that calls `serve`. */
  readonly program: string;
  readonly #thread: Thread;
  #listener: Listener | undefined;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(program: string) {
    this.program = program;
    this.#thread = startThread(program, {
      reply: (reply) => this.#listener?.reply(reply),
      died: (cause) => (this.#listener ? this.#listener.died(cause) : this.terminate()),
    });
  }

  start(task: unknown, listener: Listener): void {
    idle.delete(this);
    clearTimeout(this.#idleTimer);
    this.#listener = listener;
    this.#thread.setBusy(true);
    this.#thread.post({ module: engineModule(), task });
  }

  release(): void {
    this.#listener = undefined;
    this.#thread.setBusy(false);
    this.#idleTimer = setTimeout(() => this.terminate(), IDLE_MS);
    this.#idleTimer.unref?.();
    idle.add(this);
  }

  terminate(): void {
    this.#listener = undefined;
    idle.delete(this);
    this.#thread.terminate();
  }
}

/** Gives back the memory of the workers that have nothing to do, without waiting. */
export function retireIdleWorkers(): void {
  for (const worker of idle) worker.terminate();
}

/** Runs one of the tasks of tasks.ts. */
export function runInWorker<Name extends TaskName>(
  task: Task<Name>,
  signal: AbortSignal | undefined,
  onProgress: (progress: Progress) => void,
): Promise<ResultOf<Name>> {
  const { spec }: Task = task;
  const own = "env" in spec ? runtimes.get(spec.env.id)?.runInWorker : undefined;
  return own ? own(task, signal, onProgress) : runProgram(engineWorker, task, signal, onProgress);
}

/** Runs a task in a worker with this program. Cancelling or failing terminates the worker at once. */
export async function runProgram<Result>(
  program: string,
  task: unknown,
  signal: AbortSignal | undefined,
  onProgress: (progress: Progress) => void,
): Promise<Result> {
  const failed = (cause: unknown) =>
    wrap("worker", "a worker failed (`workers: 0` uses none)", cause);
  let worker: PooledWorker | undefined;
  let abort = () => {};
  try {
    const result = await new Promise<Result>((resolve, reject) => {
      abort = () => signal && reject(cancelled(signal));
      if (signal?.aborted) return abort();
      signal?.addEventListener("abort", abort);
      worker = [...idle].findLast((it) => it.program === program) ?? new PooledWorker(program);
      worker.start(task, {
        died: (cause) => reject(failed(cause)),
        reply(reply) {
          try {
            if ("result" in reply) resolve(reply.result as Result);
            else if ("progress" in reply) onProgress(reply.progress);
            else reject(new PolicyGraphError(reply.fault.code, reply.fault.message));
          } catch (error) {
            reject(error);
          }
        },
      });
    });
    worker?.release();
    return result;
  } catch (error) {
    worker?.terminate();
    throw error instanceof PolicyGraphError ? error : failed(error);
  } finally {
    signal?.removeEventListener("abort", abort);
  }
}
