import type { Action, ActionInput } from "../../base/vocabulary.js";
import type { Source } from "../../core/graph-types.js";
import type { Place } from "./place.js";

/** Makes something of what the watched players see and do. */
export interface Watcher<Result> {
  see(player: number, observation: unknown): Promise<void>;
  decide(player: number, action: ActionInput, mask?: Uint8Array): void;
  endEpisode(): void;
  finish(source: Source): Result;
  dispose(): void;
}

/** Called once the environment's actions are known. */
export type StartWatcher<Result> = (actions: readonly Action[], place: Place) => Watcher<Result>;
