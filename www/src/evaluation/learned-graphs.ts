// Learned graphs and their fidelity, cached for as long as the tab is open. Watch loads it on demand.

import { type Fidelity, PolicyGraph } from "policygraph";
import { isKitchen } from "../../../js/ui/envs.js";
import { isNothingLearned } from "../../../js/ui/nothing-learned.js";
import type { EvaluationSettings } from "../settings/evaluation.js";
import type { PredicateSettings } from "../settings/predicates.js";

/** Of lineups. A saved tree takes a few hundred kilobytes. */
const MOST_CACHED = 12;
const KEYS = ["kitchen", "agent", "partner", "seat", "seed", "episodes", "define"] as const;

const cache = new Map<string, LearnedGraphs>();

/** What has been learned and measured of one lineup. It holds no wasm memory. */
export class LearnedGraphs {
  /** By the most states allowed: how many there are, and how the greedy surrogate plays. */
  readonly measured = new Map<number, { states: number; fidelity: Fidelity }>();
  /** Set once learning has found no test: the predicates to show instead, and a sentence that says so. */
  fallback: { readonly predicates: "D11" | "cuts"; readonly notice: string } | null = null;
  readonly #inKitchen: boolean;
  readonly #saved = new Map<number, string>();

  private constructor(env: string) {
    this.#inKitchen = isKitchen(env);
  }

  static of(settings: Pick<EvaluationSettings & PredicateSettings, (typeof KEYS)[number]>) {
    const key = JSON.stringify(KEYS.map((it) => settings[it]));
    const graphs = cache.get(key) ?? new LearnedGraphs(settings.kitchen);
    cache.delete(key);
    cache.set(key, graphs);
    for (const oldest of [...cache.keys()].slice(0, -MOST_CACHED)) cache.delete(oldest);
    return graphs;
  }

  /** The caller disposes of it. */
  async tree(maxStates: number, learn: () => Promise<PolicyGraph>): Promise<PolicyGraph> {
    const saved = this.#saved.get(maxStates);
    if (saved) return PolicyGraph.load(saved);
    const graph = await learn().catch((error) => {
      const [predicates, words] = this.#inKitchen
        ? (["D11", "D11"] as const)
        : (["cuts", "each number in ranges"] as const);
      const notice = `No test helps to predict this agent’s actions, so the graph sees ${words} instead.`;
      if (isNothingLearned(error)) this.fallback = { predicates, notice };
      throw error;
    });
    this.#saved.set(maxStates, graph.save());
    return graph;
  }

  /** A new graph with the tests that were found first. */
  prune(tree: PolicyGraph, limit: number): PolicyGraph {
    return tree.project(tree.vocabulary.variables.slice(0, limit - 1).map(({ name }) => name));
  }

  /** `tree` is the graph that is shown for at most `limit` states. */
  async measure(tree: PolicyGraph, limit: number, evaluate: () => Promise<Fidelity>) {
    const states = statesOf(tree);
    const fidelity = this.measured.get(limit)?.fidelity ?? (await evaluate());
    this.measured.set(limit, { states, fidelity });
    return fidelity;
  }
}

/** Its leaves, of which the agent's own episodes may not reach all. */
export function statesOf(tree: PolicyGraph): number {
  return tree.vocabulary.variables.length + 1;
}
