import bundledAgents from "virtual:bundled-agents";
import * as check from "../../base/check.js";
import { loaded, PolicyGraphError } from "../../base/errors.js";
import { SPEC } from "../../base/internal.js";
import { Agent, type Algorithm } from "../../run/agent.js";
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
  return [
    ...ALGORITHMS.filter((name) => suits && `${name}/${twin.name}` in bundledAgents),
    ...UNTRAINED,
  ];
}

/** Opens a bundled agent by its name, or the bytes that `agent.save()` gave. */
export async function loadAgent(
  source: AgentName | BufferSource,
  env: Kitchen,
): Promise<Agent<KitchenStateInput>> {
  const spec = checkKitchen("env", env)[SPEC];
  if (typeof source !== "string") {
    const trained = check.bytes("the agent", source, "a name, or a saved agent's bytes");
    return new Agent(spec, { trained });
  }
  if (!NAMES.includes(source)) {
    const { message } = check.invalid("the agent", source, `one of: ${NAMES.join(", ")}`);
    throw new PolicyGraphError("unknown-name", message);
  }
  if (source === "scripted" || source === "random") return new Agent(spec, source, source);

  const load = bundledAgents[`${source}/${bundledTwin(env)?.name}`];
  if (!load) {
    const others = agentNames(env).join(", ");
    const message = `no ${source} agent is bundled for this kitchen; expected one of: ${others}, or one from train()`;
    throw new PolicyGraphError("mismatch", message);
  }
  const { default: base64 } = await loaded(`the ${source} agent`, load());
  return new Agent(spec, { trained: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)) });
}
