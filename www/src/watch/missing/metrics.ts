import type { Fidelity } from "policygraph";
import { type Advice, type Discretizer, proposePredicates } from "policygraph/overcooked";
import { withResources } from "../../../../js/ui/disposable-stack.js";
import { type CallControls, partOf } from "../../../../js/ui/long-call.js";
import type { Cook } from "../subject.js";

/** How good a graph is. What is still being measured, or cannot be, is null. */
export interface Metrics {
  readonly states: number;
  readonly logLoss: number | null;
  readonly fidelity: Fidelity | null;
}

/** The predicates that a cook's graph lacks, or that one through another discretizer would. */
export function advise(
  { run, player, games, counts, shown, discretizer: own }: Cook,
  controls: CallControls,
  discretizer: Discretizer = own,
): Promise<Advice> {
  const source = run ? { ...run, env: shown.env, episodes: counts.episodes } : { games, player };
  return proposePredicates({ ...source, discretizer, ...controls });
}

/** The metrics of a cook, seen through a set of predicates with none added. */
export function measure(subject: Cook, set: string, controls: CallControls): Promise<Metrics> {
  return withResources(async (use) => {
    const discretizer = use(subject.shown.env.predicates(set));
    const graph = use(await subject.count(partOf(controls, 0, 2), discretizer));
    const { logLoss } = await advise(subject, partOf(controls, 1, 2), discretizer);
    const fidelity = subject.run && (await subject.evaluate(graph, controls.signal, discretizer));
    return { states: graph.stats.nodes, logLoss, fidelity };
  });
}
