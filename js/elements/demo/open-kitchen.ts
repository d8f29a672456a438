import { evaluate } from "../../core/evaluate.js";
import { PolicyGraph } from "../../core/graph.js";
import { humanGames } from "../../envs/overcooked/human-games.js";
import { Kitchen, kitchenNames } from "../../envs/overcooked/kitchen.js";
import { agentNames, loadAgent } from "../../envs/overcooked/load-agent.js";
import { SEATS } from "../../ui/choices.js";
import type { Episode } from "../../ui/frames.js";
import { episodeOf, ShownKitchen } from "../../ui/shown-kitchen.js";
import { namingAttribute, oneOf, text, wholeNumber, words } from "../attributes.js";
import type { Session } from "../session.js";
import { learningOf, type Subject } from "./subject.js";

/** Shorter than the site's, to fit beside the clock. */
const AGENT_TITLES = {
  human: "a real person",
  ppo: "PPO agent",
  gail: "GAIL agent",
  "ppo-with-gail": "PPO with GAIL",
  scripted: "scripted",
  random: "random",
};

export async function openKitchen(session: Session): Promise<Subject> {
  const { element, signal } = session;
  const env = session.use(new Kitchen(oneOf(element, "kitchen", kitchenNames) ?? "cramped_room"));
  const isFound = text(element, "predicates") === "found";
  const learn = learningOf(element, isFound);
  const discretizer = session.use(
    namingAttribute(element, "predicates", () =>
      env.predicates(isFound ? "all" : (words(element, "predicates") ?? "D11")),
    ),
  );
  const agent = oneOf(element, "agent", ["human", ...agentNames(env)]) ?? "ppo";
  const partner = oneOf(element, "partner", agentNames(env));
  const seats = SEATS.slice(0, env.players).map(({ name }) => name);
  const player = seats.indexOf(oneOf(element, "seat", seats) ?? "blue");
  const seed = wholeNumber(element, "seed") ?? 1;
  const shown = session.use(new ShownKitchen(env));
  const title = `${SEATS[player]?.title} cook: ${AGENT_TITLES[agent]}`;
  const common = {
    title,
    shown,
    discretizer,
    player,
    actions: discretizer.vocabulary.actions,
  } as const;

  if (agent === "human") {
    const games = await humanGames(env);
    const [best] = games.toSorted((a, b) => b.score - a.score);
    if (!best) {
      const others = agentNames(env).join(", ");
      throw new RangeError(
        `${env.name} has no human games; expected agent to be one of: ${others}`,
      );
    }
    return {
      ...common,
      episode: episodeOf(best),
      fit: (options) => PolicyGraph.fromGames(games, { discretizer, player, learn, ...options }),
    };
  }

  const agents = await Promise.all(
    Array.from({ length: env.players }, async (_, seat) =>
      session.use(await loadAgent(seat === player ? agent : (partner ?? agent), env)),
    ),
  );
  const run = { env, agents, discretizer, player };
  // One episode takes less time than starting a worker.
  const [episode] = await shown.record({ agents, seed, signal, workers: 0 });
  return {
    ...common,
    episode: episode as Episode,
    fit: (options) => PolicyGraph.fit({ ...run, learn, seed, ...options }),
    ...(isFound && {
      evaluate: (graph, signal) =>
        evaluate({ ...run, graph, strategy: "greedy", seed: seed + 1, signal }),
    }),
  };
}
