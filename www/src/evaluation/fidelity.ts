// Fits a graph to an agent, and measures how well its surrogates play.

import {
  type Agent,
  type EvaluateOptions,
  evaluate,
  type Fidelity,
  PolicyGraph,
} from "policygraph";
import { Kitchen } from "policygraph/overcooked";
import type { Use } from "../../../js/ui/disposable-stack.js";
import type { CallControls } from "../../../js/ui/long-call.js";
import type { Env, EnvDiscretizer } from "../../../js/ui/shown-env.js";
import { openEnv, openTeam, playerIn } from "../kitchens/registry.js";
import type { EvaluationSettings, Strategy } from "../settings/evaluation.js";

export type FidelityByStrategy = Readonly<Record<Strategy, Fidelity>>;

/** Whose episodes a graph counts, and through which predicates. */
export interface Run {
  readonly env: Env;
  readonly agents: readonly Agent[];
  readonly discretizer: EnvDiscretizer;
  readonly player: number;
}

type Trial = Run & Partial<CallControls> & Pick<EvaluateOptions, "graph" | "strategy" | "fallback">;

/** The returned `run` is what the graph was fitted with, for playing more games like those. */
export async function fitGraph(
  settings: EvaluationSettings & { readonly kitchen: string; readonly predicates: string },
  controls: CallControls,
  use: Use,
) {
  const { episodes, seed } = settings;
  const shown = use(await openEnv(settings.kitchen));
  const agents = await openTeam(settings, shown, use);
  const lineup = { agents, seed, signal: controls.signal };
  const discretizer = use(await shown.predicates([settings.predicates], lineup));
  const run: Run = { env: shown.env, agents, discretizer, player: playerIn(settings.seat) };
  return {
    shown,
    run,
    graph: use(await PolicyGraph.fit<unknown, unknown>({ ...run, episodes, seed, ...controls })),
  };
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
