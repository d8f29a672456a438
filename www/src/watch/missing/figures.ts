import type { Fidelity } from "policygraph";
import type { PredicateSet } from "../../choices.js";
import { holding } from "../../holdings.js";
import { type JobControls, partOf } from "../../job.js";
import type { Study } from "../study.js";

/** How good a graph is. What is still being measured, or cannot be, is null. */
export interface Figures {
  readonly states: number;
  readonly logLoss: number | null;
  readonly fidelity: Fidelity | null;
}

/** The figures of a study's cook, seen through a set of predicates with none added. */
export function measure(study: Study, set: PredicateSet, controls: JobControls): Promise<Figures> {
  return holding(async (keep) => {
    const discretizer = keep(study.kitchen.predicates(set));
    const graph = keep(await study.count(partOf(controls, 0, 2), discretizer));
    const { logLoss } = await study.advise(partOf(controls, 1, 2), discretizer);
    const fidelity = study.run && (await study.evaluate(graph, controls.signal, discretizer));
    return { states: graph.stats.nodes, logLoss, fidelity };
  });
}
