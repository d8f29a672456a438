import type { Stats } from "policygraph";
import { withResources } from "../../../js/ui/disposable-stack.js";
import { type CallControls, LongCall, partOf } from "../../../js/ui/long-call.js";
import { evaluateStrategies, type FidelityByStrategy } from "../evaluation/fidelity.js";
import { fitGraph } from "../evaluation/fit-graph.js";
import { PREDICATE_SETS, type PredicateSet } from "../kitchens/choices.js";
import { envTitle } from "../kitchens/registry.js";
import { type ExperimentSettings, kitchensOf } from "./settings.js";

interface Condition {
  readonly kitchen: string;
  readonly predicates: PredicateSet;
}

/** One graph, and how each surrogate did with it. */
export type Result = Condition & FidelityByStrategy & { readonly stats: Stats };

/** The visit's results, by their settings, so that none is waited for twice. Each is a few numbers. */
const cache = new Map<string, Result>();

/** All that decides a result, under the names that Compare gives it too. */
export function settingsOf(
  { kitchen, predicates }: Condition,
  { measure: _, ...evaluation }: ExperimentSettings,
) {
  return { ...evaluation, kitchen, predicates };
}

/** Every kitchen with every set of predicates. What is finished survives a cancellation. */
export class Experiment {
  readonly settings: ExperimentSettings;
  readonly conditions: readonly Condition[];
  readonly results: Result[] = [];
  readonly call: LongCall<void>;

  constructor(settings: ExperimentSettings, onChange: () => void) {
    this.settings = settings;
    this.conditions = kitchensOf(settings).flatMap((kitchen) =>
      PREDICATE_SETS.map(({ name }) => ({ kitchen, predicates: name })),
    );
    this.call = new LongCall((controls) => this.#run(controls), onChange);
  }

  /** The condition under way, in words. */
  get activity(): string {
    const { results, conditions } = this;
    const next = conditions[results.length];
    if (!next) return "";
    return `Graph ${results.length + 1} of ${conditions.length}: ${envTitle(next.kitchen)}, ${next.predicates}`;
  }

  /** Goes on from the last result, so that a restart loses nothing. */
  async #run(controls: CallControls): Promise<void> {
    const { results, conditions, settings } = this;
    for (const condition of conditions.slice(results.length)) {
      const key = JSON.stringify(settingsOf(condition, settings));
      const part = partOf(controls, results.length, conditions.length);
      const result = cache.get(key) ?? (await measure(condition, settings, part));
      cache.set(key, result);
      results.push(result);
    }
  }
}

function measure(condition: Condition, settings: ExperimentSettings, controls: CallControls) {
  return withResources(async (use): Promise<Result> => {
    const third = (index: number) => partOf(controls, index, 3);
    const { run, graph } = await fitGraph(
      { ...settings, ...condition, states: null, define: null },
      third(0),
      use,
    );
    const fidelity = await evaluateStrategies({ ...run, graph }, settings, (it) => third(it + 1));
    return { ...condition, stats: graph.stats, ...fidelity };
  });
}
