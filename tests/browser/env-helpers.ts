// What the pages should show of CartPole, MountainCar and LunarLander, worked out with the package.

import { type Agent, evaluate, init, PolicyGraph } from "policygraph";
import {
  type EnvId,
  type FeatureEnv,
  type FeatureState,
  loadAgent,
  makeEnv,
  suggestPredicates,
} from "policygraph/envs";

export const LANDER = "LunarLander-v3";

/** A seed's first episode, as the pages play it. */
export function episodeOf(env: FeatureEnv, agent: Agent, seed: number) {
  env.reset({ seed });
  const [states, scores] = [[env.state], [0]];
  for (let step = 0; ; step++) {
    const action = agent.act(env.state, 0, { seed: seed * env.horizon + step });
    const [, reward, terminated, truncated] = env.step(action);
    states.push(env.state);
    scores.push(Number(scores.at(-1)) + reward);
    if (terminated || truncated) {
      return { states, steps: step + 1, score: Math.round(Number(scores.at(-1))), reward };
    }
  }
}

export async function envStudy(
  id: EnvId,
  name: "ppo" | "ppo-early" | "random" = "ppo",
  { seed = 1, episodes = 200, trials = 100 } = {},
) {
  await init();
  const env = await makeEnv(id);
  const agent = await loadAgent(name, env);
  const discretizer = await suggestPredicates({ env, agents: [agent], seed });
  const run = { env, agents: [agent], discretizer };
  const graph = await PolicyGraph.fit({ ...run, episodes, seed });
  const tryOut = (strategy: "greedy" | "stochastic") =>
    evaluate({ ...run, graph, strategy, episodes: trials, seed: seed + 1 });
  return { env, agent, discretizer, graph, tryOut, episode: episodeOf(env, agent, seed) };
}

/** The same with found predicates. `sized` gives the graph that Watch's slider shows. */
export async function foundStudy(id: EnvId, define?: Record<string, string>) {
  await init();
  const env = await makeEnv(id);
  const agent = await loadAgent("ppo", env);
  const run = { env, agents: [agent] };
  const graph = await PolicyGraph.fit({ ...run, learn: true, define, seed: 1 });
  const sized = (states: number) =>
    graph.project(graph.vocabulary.variables.slice(0, states - 1).map(({ name }) => name));
  const tryOut = (graph: PolicyGraph) =>
    evaluate({ ...run, graph, strategy: "greedy", episodes: 100, seed: 2 });
  return { env, agent, graph, sized, tryOut, episode: episodeOf(env, agent, 1) };
}

export function featuresOf({ features }: FeatureEnv, state: FeatureState): Record<string, number> {
  return Object.fromEntries(features.map(({ name }) => [name, Number(state[name])]));
}

export function whole(value: number | undefined): string {
  return (Math.round(Number(value)) + 0).toLocaleString("en");
}
