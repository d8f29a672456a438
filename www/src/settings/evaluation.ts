// What the pages that try out a graph have in common: their settings, and the two stand-ins.

import { type EvaluateOptions, evaluate, type Fidelity } from "policygraph";
import { type NameIn, SEATS } from "../../../js/ui/choices.js";
import { allAgents } from "../kitchens/choices.js";
import { between, oneOf, type Readers, wholeNumber } from "./link.js";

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

export interface EvaluationSettings {
  readonly agent: string;
  readonly partner: string;
  readonly seat: NameIn<typeof SEATS>;
  readonly seed: number;
  /** The games that the graph is counted from. */
  readonly episodes: number;
  /** The fresh games that each stand-in plays. */
  readonly trials: number;
  readonly reward: Reward;
}

/** The paper watched as many episodes. */
export const EVALUATION_DEFAULTS: EvaluationSettings = {
  agent: "ppo",
  partner: "ppo",
  seat: "blue",
  seed: 1,
  episodes: 1500,
  trials: 200,
  reward: "sparse",
};

export const EVALUATION_READERS: Readers<EvaluationSettings> = {
  agent: oneOf(allAgents),
  partner: oneOf(allAgents),
  seat: oneOf(SEATS),
  seed: wholeNumber,
  episodes: between(1, 10_000),
  trials: between(2, 10_000),
  reward: oneOf(REWARDS),
};

/** Plays from another seed, so that the graph is judged on games that it has not seen. */
export function evaluateHeldOut(
  run: EvaluateOptions,
  { seed, trials, reward }: Pick<EvaluationSettings, "seed" | "trials" | "reward">,
): Promise<Fidelity> {
  return evaluate({ ...run, reward, episodes: trials, seed: seed + 1 });
}
