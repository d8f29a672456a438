import * as check from "../../base/check.js";
import { Owned } from "../../base/engine.js";
import { SPEC } from "../../base/internal.js";
import type { State, Vocabulary } from "../../base/vocabulary.js";
import type { PredicatesHandle } from "../../generated/policygraph.js";
import { BuiltInDiscretizer } from "../../run/environment.js";
import type { DiscretizerSpec, EnvSpec } from "../../run/specs.js";
import { stateText } from "../../run/state-text.js";
import type { KitchenStateInput, Position } from "./state.js";

/** What `kitchen.predicates` takes. */
export interface PredicateOptions {
  /** Reproduces the two planning faults of the paper's code, for comparing with its results. */
  readonly asPublished?: boolean | undefined;
}

/** Reduces a kitchen's states to predicates. It comes from `kitchen.predicates`. */
export class Discretizer extends BuiltInDiscretizer<KitchenStateInput> {
  /** Its predicates with all their values, and the six actions. */
  readonly vocabulary: Vocabulary;
  readonly #spec: DiscretizerSpec;
  readonly #handle: Owned<PredicatesHandle>;

  /** @internal */
  constructor(env: EnvSpec, names: string | readonly string[], options: PredicateOptions) {
    super();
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
    this.#spec = { env, options: predicates };
    this.#handle = new Owned(
      "discretizer",
      (engine) => new engine.PredicatesHandle(env.options, predicates),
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
