import { evaluate } from "../../core/evaluate.js";
import { PolicyGraph } from "../../core/graph.js";
import { envIds } from "../../envs/features/types.js";
import { FEATURE_ENV_EPISODES, FEATURE_ENVS, featureEnvNamed } from "../../ui/envs.js";
import type { Episode } from "../../ui/frames.js";
import { isNothingLearned } from "../../ui/nothing-learned.js";
import { ShownFeatureEnv } from "../../ui/shown-feature-env.js";
import { strategyFor } from "../../ui/stand-ins.js";
import { oneOf, text, wholeNumber } from "../attributes.js";
import type { Session } from "../session.js";
import { learningOf, type Subject } from "./subject.js";

const AGENT_TITLES = { ppo: "PPO agent", "ppo-early": "early PPO", random: "random" };

export async function openEnv(session: Session): Promise<Subject> {
  const { element, signal } = session;
  const id = oneOf(element, "env", envIds);
  const { name, title, agents: names } = featureEnvNamed(id ?? "") ?? FEATURE_ENVS[0];
  const stray = ["kitchen", "partner", "seat"].find((it) => text(element, it));
  if (stray) throw new RangeError(`${stray} is for kitchens; expected either it or env, not both`);
  const agent = oneOf(element, "agent", names) ?? "ppo";
  const isFound = oneOf(element, "predicates", ["found", "cuts"]) !== "cuts";
  const learn = learningOf(element, isFound);
  const seed = wholeNumber(element, "seed") ?? 1;

  const shown = session.use(await ShownFeatureEnv.open(name));
  const lineup = { agents: [session.use(await shown.loadAgent(agent))], seed, signal };
  const suggested = async () => session.use(await shown.predicates([], lineup));
  let discretizer = isFound ? undefined : await suggested();
  const [episode] = await shown.record(lineup);
  const run = { ...lineup, env: shown.env };
  const { episodes, trials } = FEATURE_ENV_EPISODES;
  return {
    title: `${title}: ${AGENT_TITLES[agent]}`,
    shown,
    get discretizer() {
      return discretizer;
    },
    actions: shown.env.actions,
    player: 0,
    episode: episode as Episode,
    async fit(options) {
      try {
        if (!discretizer) return await PolicyGraph.fit({ ...run, learn, episodes, ...options });
      } catch (error) {
        if (!isNothingLearned(error)) throw error;
        discretizer = await suggested();
      }
      return PolicyGraph.fit({ ...run, discretizer, episodes, ...options });
    },
    evaluate: (graph, signal) =>
      evaluate({
        ...run,
        graph,
        strategy: strategyFor(graph),
        episodes: trials,
        seed: seed + 1,
        signal,
      }),
  };
}
