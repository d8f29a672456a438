import { PolicyGraph } from "policygraph";
import type { Use } from "../../../js/ui/disposable-stack.js";
import type { CallControls } from "../../../js/ui/long-call.js";
import { openEnv, openTeam, playerIn } from "../kitchens/registry.js";
import type { EvaluationSettings } from "../settings/evaluation.js";
import { learnedStates, type PredicateSettings } from "../settings/predicates.js";
import { derivingOf, discretizerFor, type Run } from "./fidelity.js";
import { LearnedGraphs } from "./learned-graphs.js";

/** The returned `run` is what the graph was fitted with, for playing more games like those. */
export async function fitGraph(
  settings: EvaluationSettings & PredicateSettings,
  controls: CallControls,
  use: Use,
) {
  const { episodes, seed, states } = settings;
  const shown = use(await openEnv(settings.kitchen));
  const agents = await openTeam(settings, shown, use);
  const lineup = { agents, seed, signal: controls.signal };
  const discretizer = await discretizerFor(settings, shown, lineup, use);
  const run: Run = { env: shown.env, agents, discretizer, player: playerIn(settings.seat) };
  const fit = (maxStates?: number) =>
    PolicyGraph.fit<unknown, unknown>({
      ...run,
      ...derivingOf(settings, maxStates),
      episodes,
      seed,
      ...controls,
    });
  if (!states) return { shown, run, graph: use(await fit()) };
  const size = learnedStates(settings);
  const learned = LearnedGraphs.of(settings);
  const tree = use(await learned.tree(size, () => fit(size)));
  return { shown, run, graph: use(learned.prune(tree, states)) };
}
