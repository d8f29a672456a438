// What a graph of an agent is fitted with, and how well its surrogates play.

import { type Agent, type EvaluateOptions, evaluate, type Fidelity } from "policygraph";
import { Kitchen } from "policygraph/overcooked";
import type { Use } from "../../../js/ui/disposable-stack.js";
import type { CallControls } from "../../../js/ui/long-call.js";
import type { Env, EnvDiscretizer, Lineup, ShownEnv } from "../../../js/ui/shown-env.js";
import { ROUNDS_ON_A_PAGE } from "../../../js/ui/stand-ins.js";
import type { EvaluationSettings, Strategy } from "../settings/evaluation.js";
import type { PredicateSettings } from "../settings/predicates.js";

export type FidelityByStrategy = Readonly<Record<Strategy, Fidelity>>;

/** Whose episodes a graph counts, and through which predicates. */
export interface Run {
  readonly env: Env;
  readonly agents: readonly Agent[];
  readonly discretizer: EnvDiscretizer | undefined;
  readonly player: number;
}

type Trial = Run & Partial<CallControls> & Pick<EvaluateOptions, "graph" | "strategy" | "fallback">;

/** The predicates that a graph is counted by, or that found ones choose among. */
export async function discretizerFor(
  { predicates, extra }: { readonly predicates: string; readonly extra?: readonly string[] | null },
  shown: ShownEnv,
  lineup: Lineup,
  use: Use,
): Promise<EnvDiscretizer | undefined> {
  const discretizer =
    predicates === "found"
      ? shown.candidates?.()
      : await shown.predicates([predicates, ...(extra ?? [])], lineup);
  return discretizer && use(discretizer);
}

/** The options `define` and, given a number of states, `learn`. */
export function derivingOf({ define }: Pick<PredicateSettings, "define">, maxStates?: number) {
  const learn = maxStates ? { maxStates, rounds: ROUNDS_ON_A_PAGE } : undefined;
  return { define: define ?? undefined, learn };
}

/** Plays from another seed, so that the graph is judged on games that it has not seen. */
export function evaluateHeldOut(
  run: Trial,
  { seed, trials, reward }: Pick<EvaluationSettings, "seed" | "trials" | "reward">,
): Promise<Fidelity> {
  // A kitchen's scores begin at 0, so a share of them needs no baseline.
  const baseline = !(run.env instanceof Kitchen);
  return evaluate<unknown, unknown>({ ...run, reward, baseline, episodes: trials, seed: seed + 1 });
}

/** `controlsFor` gives the controls of the first evaluation and of the second. */
export async function evaluateStrategies(
  run: Trial,
  settings: EvaluationSettings,
  controlsFor: (index: 0 | 1) => CallControls,
): Promise<FidelityByStrategy> {
  const measure = (strategy: Strategy, index: 0 | 1) =>
    evaluateHeldOut({ ...run, strategy, ...controlsFor(index) }, settings);
  return { greedy: await measure("greedy", 0), stochastic: await measure("stochastic", 1) };
}
