// Lets a log's graph play the built-in environment whose features the log has.

import { type PolicyGraph, play, type Returns, type TraceReport } from "policygraph";
import type { EnvId, Features } from "policygraph/envs";
import { withResources } from "../../../js/ui/disposable-stack.js";
import { FEATURE_ENV_EPISODES } from "../../../js/ui/envs.js";
import type { CallControls } from "../../../js/ui/long-call.js";
import { loggedEnv } from "../episodes/logged-env.js";
import { inputsOf } from "./observed-state.js";
import type { Source } from "./sources.js";

export interface Trial {
  readonly surrogate: Returns;
  readonly random: Returns;
}

/** One whose features are all in the log, and that has all that the graph reads and does. */
export function envFor({ vocabulary }: PolicyGraph, report: TraceReport, source: Source) {
  const inputs = vocabulary.columns ? inputsOf(vocabulary) : vocabulary.variables;
  const log = { columns: report.details, actions: vocabulary.actions };
  const env = loggedEnv(log, source.columnsOfFeatures);
  const columns = Object.values(env?.columns ?? {});
  return inputs.every(({ name }) => columns.includes(name)) ? env?.id : undefined;
}

/** Its greedy surrogate and random play, in the same episodes. */
export function playIn(
  id: EnvId,
  graph: PolicyGraph,
  source: Source,
  controls: CallControls,
): Promise<Trial> {
  return withResources(async (use) => {
    const discretizer = (features: Features) =>
      Object.fromEntries(
        Object.entries(features).map(([name, value]) => [
          source.columnsOfFeatures?.[name] ?? name,
          value,
        ]),
      );
    const agent = use(graph.surrogate({ strategy: "greedy", discretizer }));
    const { loadAgent, makeEnv } = await import("policygraph/envs");
    const env = use(await makeEnv(id));
    const run = { env, episodes: FEATURE_ENV_EPISODES.trials, seed: 1, signal: controls.signal };
    const surrogate = await play({ ...run, ...controls, agents: [agent] });
    return {
      surrogate,
      random: await play({ ...run, agents: [use(await loadAgent("random", env))] }),
    };
  });
}
