import { Owned } from "../../base/engine.js";
import type { Action, ActionInput } from "../../base/vocabulary.js";
import type { Prediction } from "../../core/evaluate.js";
import type { ChooserHandle, GraphHandle } from "../../generated/policygraph.js";
import type { Place } from "./place.js";
import type { DiscretizerFunction } from "./types.js";
import type { Terms } from "./values.js";
import type { Watcher } from "./watcher.js";

/** A graph, and what it does in a state that it has not seen. */
export interface Predictor {
  readonly graph: Owned<GraphHandle>;
  readonly fallback: string;
}

/** Compares each decision with what a graph expects there, among the legal actions. */
export class Judge implements Watcher<Prediction> {
  readonly #discretizer: DiscretizerFunction<unknown>;
  readonly #place: Place;
  readonly #chooser: Owned<ChooserHandle>;
  /** By player, the state that it last saw. */
  readonly #states: Terms[] = [];

  constructor(
    discretizer: DiscretizerFunction<unknown>,
    { graph, fallback }: Predictor,
    actions: readonly Action[],
    place: Place,
  ) {
    const offered = JSON.stringify(actions);
    this.#discretizer = discretizer;
    this.#place = place;
    this.#chooser = new Owned("judge", (engine) =>
      graph.use((handle) => new engine.ChooserHandle(handle, offered, "greedy", fallback)),
    );
  }

  async see(player: number, observation: unknown): Promise<void> {
    this.#states[player] = await this.#place.describe(this.#discretizer, observation, player);
  }

  decide(player: number, action: ActionInput, mask?: Uint8Array): void {
    this.#chooser.use((chooser) => chooser.judge(this.#states[player], mask, String(action)));
  }

  endEpisode(): void {}

  finish(): Prediction {
    return this.#chooser.use((chooser) => chooser.prediction());
  }

  dispose(): void {
    this.#chooser.dispose();
  }
}
