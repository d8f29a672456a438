import { type Fidelity, PolicyGraph, type Stats } from "policygraph";
import { withResources } from "../../../js/ui/disposable-stack.js";
import { type CallControls, LongCall, partOf } from "../../../js/ui/long-call.js";
import { PREDICATE_SETS } from "../kitchens/choices.js";
import { kitchenTitle, openKitchen, openTeam, playerIn } from "../kitchens/registry.js";
import { evaluateHeldOut, type Strategy } from "../settings/evaluation.js";
import { type ExperimentSettings, kitchensOf } from "./settings.js";

interface Condition {
  readonly kitchen: string;
  readonly predicates: string;
}

/** One graph, and how each stand-in did with it. */
export type Result = Condition & Readonly<Record<Strategy, Fidelity>> & { readonly stats: Stats };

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
  call: LongCall<void>;
  readonly #onChange: () => void;

  constructor(settings: ExperimentSettings, onChange: () => void) {
    this.settings = settings;
    this.conditions = kitchensOf(settings).flatMap((kitchen) =>
      PREDICATE_SETS.map(({ name }) => ({ kitchen, predicates: name })),
    );
    this.#onChange = onChange;
    this.call = this.#start();
  }

  /** The condition under way, in words. */
  get activity(): string {
    const { results, conditions } = this;
    const next = conditions[results.length];
    if (!next) return "";
    return `Graph ${results.length + 1} of ${conditions.length}: ${kitchenTitle(next.kitchen)}, ${next.predicates}`;
  }

  resume(): void {
    this.call = this.#start();
    this.#onChange();
  }

  #start(): LongCall<void> {
    const { results, conditions } = this;
    return new LongCall(async (controls) => {
      for (const condition of conditions.slice(results.length)) {
        const key = JSON.stringify(settingsOf(condition, this.settings));
        const part = partOf(controls, results.length, conditions.length);
        const result = cache.get(key) ?? (await measure(condition, this.settings, part));
        cache.set(key, result);
        results.push(result);
      }
    }, this.#onChange);
  }
}

function measure(condition: Condition, settings: ExperimentSettings, controls: CallControls) {
  return withResources(async (use): Promise<Result> => {
    const { episodes, seed } = settings;
    const env = use(openKitchen(condition.kitchen));
    const discretizer = use(env.predicates(condition.predicates));
    const agents = await openTeam(settings, env, use);
    const run = { env, agents, discretizer, player: playerIn(settings.seat) };
    const graph = use(await PolicyGraph.fit({ ...run, episodes, seed, ...partOf(controls, 0, 3) }));
    const trial = (strategy: Strategy, part: number) =>
      evaluateHeldOut({ ...run, graph, strategy, ...partOf(controls, part, 3) }, settings);
    const [greedy, stochastic] = [await trial("greedy", 1), await trial("stochastic", 2)];
    return { ...condition, stats: graph.stats, greedy, stochastic };
  });
}
