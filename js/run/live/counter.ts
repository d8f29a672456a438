import { Owned } from "../../base/engine.js";
import type { Action, ActionInput } from "../../base/vocabulary.js";
import type { Source } from "../../core/graph-types.js";
import type { GraphHandle, OpenCounterHandle } from "../../generated/policygraph.js";
import type { Place } from "./place.js";
import type { DiscretizerFunction } from "./types.js";
import type { Watcher } from "./watcher.js";

/** In characters. A picture would swell the graph. */
const LONGEST_EXAMPLE = 4000;

/** Counts what players see and do. The caller owns the graph. */
export class Counter implements Watcher<GraphHandle> {
  readonly #discretizer: DiscretizerFunction<unknown>;
  readonly #place: Place;
  readonly #counter: Owned<OpenCounterHandle>;

  constructor(discretizer: DiscretizerFunction<unknown>, actions: readonly Action[], place: Place) {
    this.#discretizer = discretizer;
    this.#place = place;
    this.#counter = new Owned(
      "count",
      (engine) => new engine.OpenCounterHandle(JSON.stringify(actions)),
    );
  }

  async see(player: number, observation: unknown): Promise<void> {
    const state = await this.#place.describe(this.#discretizer, observation, player);
    this.#counter.use((counter) => {
      const example = counter.visit(player, state) && exampleOf(observation);
      if (example) counter.example(this.#place.episode, this.#place.step, player, example);
    });
  }

  decide(player: number, action: ActionInput): void {
    this.#counter.use((counter) => counter.decide(player, String(action)));
  }

  endEpisode(): void {
    this.#counter.use((counter) => counter.endEpisode());
  }

  finish(source: Source): GraphHandle {
    return this.#counter.finish((counter) => counter.finish(JSON.stringify(source)));
  }

  dispose(): void {
    this.#counter.dispose();
  }
}

/** The observation as JSON, unless it is long or has none. */
function exampleOf(observation: unknown): string | undefined {
  let room = LONGEST_EXAMPLE;
  const plain = (_: string, value: unknown) => {
    const numbers = ArrayBuffer.isView(value) ? (value as Uint8Array) : undefined;
    if (room-- < (numbers?.length ?? 0)) throw new RangeError("too long");
    return numbers ? Array.from(numbers) : value;
  };
  try {
    const text: string | undefined = JSON.stringify(observation, plain);
    return text && text.length <= LONGEST_EXAMPLE ? text : undefined;
  } catch {
    return undefined;
  }
}
