import type { Fidelity } from "policygraph";
import { withResources } from "../../../../js/ui/disposable-stack.js";
import { type CallControls, partOf } from "../../../../js/ui/long-call.js";
import type { PredicateSet } from "../../kitchens/choices.js";
import type { Subject } from "../subject.js";

/** How good a graph is. What is still being measured, or cannot be, is null. */
export interface Metrics {
  readonly states: number;
  readonly logLoss: number | null;
  readonly fidelity: Fidelity | null;
}

/** The metrics of a subject's cook, seen through a set of predicates with none added. */
export function measure(
  subject: Subject,
  set: PredicateSet,
  controls: CallControls,
): Promise<Metrics> {
  return withResources(async (use) => {
    const discretizer = use(subject.kitchen.predicates(set));
    const graph = use(await subject.count(partOf(controls, 0, 2), discretizer));
    const { logLoss } = await subject.advise(partOf(controls, 1, 2), discretizer);
    const fidelity = subject.run && (await subject.evaluate(graph, controls.signal, discretizer));
    return { states: graph.stats.nodes, logLoss, fidelity };
  });
}
