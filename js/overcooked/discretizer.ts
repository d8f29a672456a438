import * as check from "../check.js";
import { Owned } from "../engine.js";
import type { PredicatesHandle } from "../generated/policygraph.js";
import type { KitchenSpec, PredicateSpec } from "../jobs/specs.js";
import type { State, Vocabulary } from "../vocabulary.js";
import type { KitchenStateInput, Position } from "./state.js";
import { stateText } from "./state-text.js";

export interface PredicateOptions {
  /** Reproduces the two planning faults of the paper's code, for comparing with its results. */
  readonly asPublished?: boolean | undefined;
}

/** Reduces a kitchen's states to predicates. It comes from `kitchen.predicates`. */
export class Discretizer {
  readonly vocabulary: Vocabulary;
  /** @internal */
  readonly kitchen: KitchenSpec;
  readonly #spec: PredicateSpec;
  readonly #handle: Owned<PredicatesHandle>;

  /** @internal */
  constructor(kitchen: KitchenSpec, names: string | readonly string[], options: PredicateOptions) {
    const listed = typeof names === "string" ? [names] : names;
    const spec: PredicateSpec = {
      names: Array.from(
        check.list("predicates", listed, "a set's name or a list of names"),
        (name, index) => check.text(`predicates[${index}]`, name, "a predicate's name"),
      ),
      asPublished: check.oneOf(
        "asPublished",
        check.object("options", options).asPublished ?? false,
        [true, false],
      ),
    };
    this.kitchen = kitchen;
    this.#spec = spec;
    this.#handle = new Owned("discretizer", (engine) => new engine.PredicatesHandle(kitchen, spec));
    this.vocabulary = this.#handle.use((handle) => handle.vocabulary());
  }

  /** The state as one player sees it. */
  describe(state: KitchenStateInput, player = 0): State {
    const [text, seat] = [stateText(state), check.player(player)];
    return this.#handle.use((handle) => handle.describe(text, seat));
  }

  /** The cell that each predicate speaks of. One with nothing in reach is left out. */
  locate(state: KitchenStateInput, player = 0): Record<string, Position> {
    const [text, seat] = [stateText(state), check.player(player)];
    const cells: (Position | null)[] = this.#handle.use((handle) => handle.locate(text, seat));
    const pairs = this.vocabulary.variables.map(({ name }, index) => [name, cells[index]]);
    return Object.fromEntries(pairs.filter(([, cell]) => cell));
  }

  dispose(): void {
    this.#handle.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  static check(value: unknown): Discretizer {
    return check.instance("discretizer", value, Discretizer, "the result of kitchen.predicates");
  }

  /** @internal */
  get spec(): PredicateSpec {
    return this.#handle.use(() => this.#spec);
  }
}
