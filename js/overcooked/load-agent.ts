import bundledAgents from "virtual:bundled-agents";
import { Agent } from "../agent.js";
import * as check from "../check.js";
import { PolicyGraphError, wrap } from "../errors.js";
import { Kitchen } from "./kitchen.js";

export const ALGORITHMS = ["ppo", "gail", "ppo-with-gail"] as const;
const UNTRAINED = ["scripted", "random"] as const;
const NAMES = [...ALGORITHMS, ...UNTRAINED];

export type Algorithm = (typeof ALGORITHMS)[number];
export type AgentName = Algorithm | (typeof UNTRAINED)[number];

/** The names that `loadAgent` has an agent for in this kitchen. */
export function agentNames(env: Kitchen): AgentName[] {
  const twin = Kitchen.check("env", env).bundledTwin;
  const suits = twin?.oldDynamics === env.oldDynamics && env.players === 2;
  return [
    ...ALGORITHMS.filter((name) => suits && `${name}/${twin.name}` in bundledAgents),
    ...UNTRAINED,
  ];
}

/** @param source A bundled agent's name, or the bytes that `agent.save()` gave. */
export async function loadAgent(source: AgentName | BufferSource, env: Kitchen): Promise<Agent> {
  const { spec, bundledTwin } = Kitchen.check("env", env);
  if (typeof source !== "string") {
    return Agent.trained(
      check.bytes("the agent", source, "a name, or a saved agent's bytes"),
      spec,
    );
  }
  if (!NAMES.includes(source)) {
    const { message } = check.invalid("the agent", source, `one of: ${NAMES.join(", ")}`);
    throw new PolicyGraphError("unknown-name", message);
  }
  if (source === "scripted" || source === "random") return new Agent(source, spec, source);

  const load = bundledAgents[`${source}/${bundledTwin?.name}`];
  if (!load) {
    const others = agentNames(env).join(", ");
    const message = `no ${source} agent is bundled for this kitchen; expected one of: ${others}, or one from train()`;
    throw new PolicyGraphError("mismatch", message);
  }
  const { default: base64 } = await load().catch((cause: unknown) => {
    throw wrap("load-failed", `could not load the ${source} agent`, cause);
  });
  return Agent.trained(
    Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
    spec,
  );
}
