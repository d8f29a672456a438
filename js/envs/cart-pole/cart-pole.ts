import { SPEC } from "../../base/internal.js";
import { BuiltInDiscretizer, BuiltInEnv } from "../../run/environment.js";
import type { DiscretizerSpec, EnvSpec } from "../../run/specs.js";

type Feature = "cart_position" | "cart_velocity" | "pole_angle" | "pole_spin";

export type CartPoleState = Readonly<Record<Feature | "timestep", number>>;

/** Gymnasium's CartPole-v1. Action 0 pushes left, and 1 right. */
export class CartPole extends BuiltInEnv<CartPoleState> {
  readonly players = 1;

  /** A discretizer that cuts each feature named at these rising numbers. */
  predicates(cuts: Partial<Record<Feature, readonly number[]>>): BuiltInDiscretizer<CartPoleState> {
    const spec = { env: this[SPEC], options: structuredClone(cuts) };
    return new (class extends BuiltInDiscretizer<CartPoleState> {
      get [SPEC](): DiscretizerSpec {
        return spec;
      }
    })();
  }

  /** @internal */
  get [SPEC](): EnvSpec {
    return { id: "CartPole-v1", options: null };
  }
}
