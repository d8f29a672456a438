import type { Fault } from "../base/errors.js";
import type { Progress } from "../base/monitor.js";
import type { Task } from "./tasks.js";

export interface Request {
  /** Compiled once by the caller. */
  readonly module: WebAssembly.Module;
  readonly task: Task;
}

export type Reply =
  { readonly progress: Progress } | { readonly result: unknown } | { readonly fault: Fault };
