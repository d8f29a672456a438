import * as check from "../../base/check.js";
import { PolicyGraphError } from "../../base/errors.js";
import { SPEC } from "../../base/internal.js";
import { Agent, type Algorithm } from "../../run/agent.js";
import { isBundled, openBundled, openSaved } from "../../run/bundled-agents.js";
import { bundledTwin, checkKitchen, type Kitchen } from "./kitchen.js";
import type { KitchenStateInput } from "./state.js";

const ALGORITHMS = ["ppo", "gail", "ppo-with-gail"] as const;
const UNTRAINED = ["scripted", "random"] as const;
const NAMES = [...ALGORITHMS, ...UNTRAINED];

/** The name of a bundled agent. */
export type AgentName = Algorithm | (typeof UNTRAINED)[number];

/** The names that `loadAgent` has an agent for in this kitchen. */
export function agentNames(env: Kitchen): AgentName[] {
  const twin = bundledTwin(checkKitchen("env", env));
  const suits = twin?.oldDynamics === env.oldDynamics && env.players === 2;
  return [...ALGORITHMS.filter((name) => suits && isBundled(name, twin.name)), ...UNTRAINED];
}

/** Opens a bundled agent by its name, or the bytes that `agent.save()` gave. */
export async function loadAgent(
  source: AgentName | BufferSource,
  env: Kitchen,
): Promise<Agent<KitchenStateInput>> {
  const spec = checkKitchen("env", env)[SPEC];
  if (typeof source !== "string") return openSaved(spec, source);
  if (!NAMES.includes(source)) throw check.unknownName("the agent", source, NAMES);
  if (source === "scripted" || source === "random") return new Agent(spec, source, source);

  const agent = await openBundled<KitchenStateInput>(spec, source, bundledTwin(env)?.name);
  if (agent) return agent;
  const others = agentNames(env).join(", ");
  const message = `no ${source} agent is bundled for this kitchen; expected one of: ${others}, or one from train()`;
  throw new PolicyGraphError("mismatch", message);
}
