import * as check from "../../base/check.js";
import { SPEC } from "../../base/internal.js";
import { Agent } from "../../run/agent.js";
import { isBundled, openBundled, openSaved } from "../../run/bundled-agents.js";
import { checkFeatureEnv, type FeatureEnv } from "./env.js";
import type { FeatureStateInput } from "./types.js";

const TRAINED = ["ppo", "ppo-early"] as const;

/** The name of a bundled agent. `ppo-early` is a lander that has not finished learning. */
export type AgentName = (typeof TRAINED)[number] | "random";

/** The names that `loadAgent` has an agent for in this environment. */
export function agentNames(env: FeatureEnv): AgentName[] {
  const { id } = checkFeatureEnv("env", env);
  return [...TRAINED.filter((name) => isBundled(name, id)), "random"];
}

/** Opens a bundled agent by its name, or the bytes that `agent.save()` gave. */
export async function loadAgent(
  source: AgentName | BufferSource,
  env: FeatureEnv,
): Promise<Agent<FeatureStateInput>> {
  const spec = checkFeatureEnv("env", env)[SPEC];
  if (typeof source !== "string") return openSaved(spec, source);
  if (source === "random") return new Agent(spec, source, source);
  const agent = await openBundled<FeatureStateInput>(spec, source, env.id);
  if (!agent) throw check.unknownName("the agent", source, agentNames(env));
  return agent;
}
