import * as check from "../../base/check.js";
import { FEATURES } from "../../base/internal.js";
import type { BuiltInRun } from "../../run/options.js";
import type { FeatureDiscretizer } from "./discretizer.js";
import { checkFeatureEnv, type FeatureEnv } from "./env.js";
import type { Features } from "./types.js";

/** What `suggestPredicates` takes. */
export interface SuggestOptions
  extends Pick<BuiltInRun<Features>, "agents" | "signal" | "workers"> {
  readonly env: FeatureEnv;
  /** Of the 50 episodes that are watched. Default 0, which gives the cuts that `fit` uses. */
  readonly seed?: number | undefined;
}

/** Cuts each feature where that best predicts the agent's actions. */
export async function suggestPredicates(options: SuggestOptions): Promise<FeatureDiscretizer> {
  const env = checkFeatureEnv("env", check.object("options", options).env);
  return env[FEATURES].suggest(options);
}
