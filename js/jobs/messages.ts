import type { Fault } from "../errors.js";
import type { Job } from "./execute.js";
import type { PlacementSpec } from "./place.js";
import type { GamesSpec, TrainingSpec } from "./specs.js";

export type Task =
  | { readonly job: Job }
  | { readonly adviseOnPlay: Job }
  | { readonly adviseOnGames: GamesSpec }
  | { readonly training: TrainingSpec }
  | { readonly place: PlacementSpec };

export interface Request {
  /** Compiled once by the caller. */
  readonly module: WebAssembly.Module;
  readonly task: Task;
}

export type Reply =
  { readonly progress: unknown } | { readonly result: unknown } | { readonly fault: Fault };
