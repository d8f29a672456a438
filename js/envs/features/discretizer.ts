import * as check from "../../base/check.js";
import { SPEC } from "../../base/internal.js";
import type { State, Vocabulary } from "../../base/vocabulary.js";
import { BuiltInDiscretizer } from "../../run/environment.js";
import type { DiscretizerSpec, EnvSpec } from "../../run/specs.js";
import { plainJson, stateText } from "../../run/state-text.js";
import { callEnvs } from "./bindings.js";
import type { FeatureStateInput } from "./types.js";

/** For some of the features, the numbers at which to cut it. A flag, such as a leg, takes null. */
export type Cuts = Readonly<Record<string, readonly number[] | null>>;

/** Puts each feature into a bin. It comes from `env.predicates` or `suggestPredicates`. */
export class FeatureDiscretizer extends BuiltInDiscretizer<FeatureStateInput> {
  /** A variable for each feature that it cuts, under the feature's name, and the actions. */
  readonly vocabulary: Vocabulary;
  readonly #spec: DiscretizerSpec;

  /** @internal */
  constructor(env: EnvSpec, cuts: Cuts) {
    super();
    const expected = "an object with an array of numbers for some of the features";
    const options = JSON.parse(plainJson("cuts", check.object("cuts", cuts, expected)));
    this.#spec = { env, options };
    this.vocabulary = callEnvs((envs) => envs.vocabulary(env.id, options));
  }

  /** What `env.predicates` takes to make it again. */
  get cuts(): Cuts {
    return cutsOf(this.vocabulary);
  }

  /** The bin of each feature. */
  describe(state: FeatureStateInput): State {
    const [{ env, options }, text] = [this.#spec, stateText(state)];
    const values = callEnvs((envs) => envs.describe(env.id, options, text));
    const { variables } = this.vocabulary;
    return Object.fromEntries(variables.map(({ name }, index) => [name, values[index] ?? ""]));
  }

  /** It holds no wasm memory. This lets it be used wherever a kitchen's discretizer is. */
  dispose(): void {}

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {}

  /** @internal */
  get [SPEC](): DiscretizerSpec {
    return this.#spec;
  }
}

/** @internal */
export function cutsOf({ variables }: Vocabulary): Cuts {
  return Object.fromEntries(variables.map(({ name, cuts }) => [name, cuts ? [...cuts] : null]));
}
