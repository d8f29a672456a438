import * as check from "../../base/check.js";
import { Owned } from "../../base/engine.js";
import { SPEC } from "../../base/internal.js";
import type { State, Vocabulary } from "../../base/vocabulary.js";
import type { PredicatesHandle } from "../../generated/policygraph.js";
import type { DiscretizerSpec, KitchenSpec } from "../../run/specs.js";
import type { KitchenStateInput, Position } from "./state.js";
import { stateText } from "./state-text.js";

/** What `kitchen.predicates` takes. */
export interface PredicateOptions {
  /** Reproduces the two planning faults of the paper's code, for comparing with its results. */
  readonly asPublished?: boolean | undefined;
}

/** Reduces a kitchen's states to predicates. It comes from `kitchen.predicates`. */
export class Discretizer {
  /** Its predicates with all their values, and the six actions. */
  readonly vocabulary: Vocabulary;
  readonly #spec: DiscretizerSpec;
  readonly #handle: Owned<PredicatesHandle>;

  /** @internal */
  constructor(kitchen: KitchenSpec, names: string | readonly string[], options: PredicateOptions) {
    const listed = typeof names === "string" ? [names] : names;
    const { asPublished = false } = check.object("options", options);
    const predicates = {
      names: check.texts(
        "predicates",
        listed,
        "a set's name or a list of names",
        "a predicate's name",
      ),
      asPublished: check.flag("asPublished", asPublished),
    };
    this.#spec = { kitchen, predicates };
    this.#handle = new Owned(
      "discretizer",
      (engine) => new engine.PredicatesHandle(kitchen, predicates),
    );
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

  /** Frees its wasm memory at once, which the garbage collector otherwise does later. */
  dispose(): void {
    this.#handle.dispose();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  get [SPEC](): DiscretizerSpec {
    return this.#handle.use(() => this.#spec);
  }
}

/** @internal Checks the option `discretizer`. */
export function discretizerSpec(value: unknown): DiscretizerSpec {
  return check.instance("discretizer", value, Discretizer, "the result of kitchen.predicates")[
    SPEC
  ];
}
