import { Owned } from "../engine.js";
import type { GraphHandle, OpenCounterHandle } from "../generated/policygraph.js";
import type { Source } from "../graph-types.js";
import type { Action, ActionInput } from "../vocabulary.js";
import type { Place } from "./place.js";
import type { DiscretizerFunction } from "./types.js";
import { describedTerms } from "./values.js";

/** In characters. A picture would swell the graph. */
const LONGEST_EXAMPLE = 4000;

/** What to count a run into. */
export interface Counting<Observation> {
  readonly discretizer: DiscretizerFunction<Observation>;
  /** A graph whose variables, cuts and actions are to be used. */
  readonly like?: Owned<GraphHandle> | undefined;
}

/** Counts what players see and do, through the user's discretizer. */
export class Watcher<Observation> {
  readonly #discretizer: DiscretizerFunction<Observation>;
  readonly #place: Place;
  readonly #counter: Owned<OpenCounterHandle>;

  constructor({ discretizer, like }: Counting<Observation>, actions: Action[], place: Place) {
    const offered = JSON.stringify(actions);
    this.#discretizer = discretizer;
    this.#place = place;
    this.#counter = new Owned(
      "count",
      ({ OpenCounterHandle }) =>
        like?.use((graph) => OpenCounterHandle.like(graph, offered)) ??
        new OpenCounterHandle(offered),
    );
  }

  async see(player: number, observation: Observation): Promise<void> {
    const describe = () => this.#discretizer(observation, player);
    const state = describedTerms(await this.#place.call("the discretizer", describe));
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
