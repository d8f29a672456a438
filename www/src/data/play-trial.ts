// Lets a log's graph play the built-in environment whose features the log has.

import { type PolicyGraph, play, type Returns, type TraceReport } from "policygraph";
import type { EnvId, Features } from "policygraph/envs";
import { withResources } from "../../../js/ui/disposable-stack.js";
import { FEATURE_ENV_EPISODES } from "../../../js/ui/envs.js";
import type { CallControls } from "../../../js/ui/long-call.js";
import { inputsOf } from "./observed-state.js";
import type { Source } from "./sources.js";

/** As `makeEnv` has them. Listed, so that a log of anything else fetches no environment. */
const ENVS: readonly { id: EnvId; features: readonly string[]; actions: number }[] = [
  {
    id: "CartPole-v1",
    features: ["cart_position", "cart_velocity", "pole_angle", "pole_spin"],
    actions: 2,
  },
  { id: "MountainCar-v0", features: ["position", "velocity"], actions: 3 },
  {
    id: "LunarLander-v3",
    features: ["x", "y", "vx", "vy", "angle", "spin", "left_leg", "right_leg"],
    actions: 4,
  },
];

export interface Trial {
  readonly surrogate: Returns;
  readonly random: Returns;
}

/** One whose features are all in the log, and that has all that the graph reads and does. */
export function envFor({ vocabulary }: PolicyGraph, report: TraceReport, source: Source) {
  const inputs = vocabulary.columns ? inputsOf(vocabulary) : vocabulary.variables;
  return ENVS.find(({ features, actions }) => {
    const columns = features.map((name) => source.columnsOfFeatures?.[name] ?? name);
    return (
      columns.every((name) => report.details.some((it) => it.name === name)) &&
      inputs.every(({ name }) => columns.includes(name)) &&
      vocabulary.actions.every(({ name }) => /^\d$/.test(name) && Number(name) < actions)
    );
  })?.id;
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
