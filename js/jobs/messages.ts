import type { Fault } from "../errors.js";
import type { JobSpec } from "./specs.js";

export type Task = { readonly job: JobSpec };

export interface Request {
  /** Compiled once by the caller. */
  readonly module: WebAssembly.Module;
  readonly task: Task;
}

export type Reply =
  { readonly progress: unknown } | { readonly result: unknown } | { readonly fault: Fault };
