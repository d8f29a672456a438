// The settings of an evaluation. Visitors read "stand-in" where the code says surrogate.

import type { NameIn } from "../../../js/ui/choices.js";
import { FEATURE_ENV_EPISODES } from "../../../js/ui/envs.js";
import { allAgents } from "../kitchens/choices.js";
import { COMMON } from "./common.js";
import { between, defaultsOf, oneOf, type SettingsOf, setting } from "./link.js";

export const STRATEGIES = [
  { name: "greedy", title: "Greedy", habit: "always does the graph’s commonest action" },
  { name: "stochastic", title: "Stochastic", habit: "draws each action by the graph’s counts" },
] as const;

export type Strategy = NameIn<typeof STRATEGIES>;

export const REWARDS = [
  { name: "sparse", title: "Soups served" },
  { name: "total", title: "Also steps towards one" },
] as const;

export type Reward = NameIn<typeof REWARDS>;

export const EVALUATION_SETTINGS = {
  agent: setting(oneOf(allAgents), "ppo"),
  partner: COMMON.partner,
  seat: COMMON.seat,
  seed: COMMON.seed,
  /** The games that the graph is fitted to. The paper used as many. */
  episodes: { ...setting(between(1, 10_000), 1500), outsideKitchen: FEATURE_ENV_EPISODES.episodes },
  /** The fresh games that each surrogate plays. */
  trials: { ...setting(between(2, 10_000), 200), outsideKitchen: FEATURE_ENV_EPISODES.trials },
  reward: setting(oneOf(REWARDS), "sparse"),
};

export type EvaluationSettings = SettingsOf<typeof EVALUATION_SETTINGS>;

export const EVALUATION_DEFAULTS = defaultsOf(EVALUATION_SETTINGS);

export function evaluationDefaultsIn(env: string): EvaluationSettings {
  return defaultsOf(EVALUATION_SETTINGS, env);
}
