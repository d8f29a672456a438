import type { WorkOptions } from "../../base/monitor.js";
import { PolicyGraph } from "../../core/graph.js";
import type { Discretizer } from "../../envs/overcooked/discretizer.js";
import type { Frame } from "../../envs/overcooked/game.js";
import { humanGames } from "../../envs/overcooked/human-games.js";
import { Kitchen, kitchenNames } from "../../envs/overcooked/kitchen.js";
import { type AgentName, agentNames, loadAgent } from "../../envs/overcooked/load-agent.js";
import { recordGames } from "../../envs/overcooked/record-games.js";
import { SEATS } from "../../ui/choices.js";
import { namingAttribute, oneOf, wholeNumber, words } from "../attributes.js";
import type { Session } from "../session.js";

/** The cook that a demo's attributes ask for. */
export interface Subject {
  readonly agent: AgentName | "human";
  readonly kitchen: Kitchen;
  readonly discretizer: Discretizer;
  readonly player: number;
  /** The game on show. */
  readonly frames: readonly Frame[];
  fit(options: WorkOptions): Promise<PolicyGraph>;
}

export async function openSubject(session: Session): Promise<Subject> {
  const { element, signal } = session;
  const env = session.use(new Kitchen(oneOf(element, "kitchen", kitchenNames) ?? "cramped_room"));
  const discretizer = session.use(
    namingAttribute(element, "predicates", () =>
      env.predicates(words(element, "predicates") ?? "D11"),
    ),
  );
  const agent = oneOf(element, "agent", ["human", ...agentNames(env)]) ?? "ppo";
  const partner = oneOf(element, "partner", agentNames(env));
  const seats = SEATS.slice(0, env.players).map(({ name }) => name);
  const player = seats.indexOf(oneOf(element, "seat", seats) ?? "blue");
  const seed = wholeNumber(element, "seed") ?? 1;
  const common = { agent, kitchen: env, discretizer, player } as const;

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
      frames: best.replay(),
      fit: (options) => PolicyGraph.fromGames(games, { discretizer, player, ...options }),
    };
  }

  const agents = await Promise.all(
    Array.from({ length: env.players }, async (_, seat) =>
      session.use(await loadAgent(seat === player ? agent : (partner ?? agent), env)),
    ),
  );
  // One episode takes less time than starting a worker.
  const games = await recordGames({ env, agents, seed, signal, workers: 0 });
  return {
    ...common,
    frames: games.flatMap((game) => game.replay()),
    fit: (options) => PolicyGraph.fit({ env, agents, discretizer, player, seed, ...options }),
  };
}
