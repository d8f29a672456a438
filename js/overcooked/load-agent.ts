import { Agent } from "../agent.js";
import * as check from "../check.js";
import { PolicyGraphError } from "../errors.js";
import { Kitchen } from "./kitchen.js";

const NAMES = ["scripted", "random"] as const;

export type AgentName = (typeof NAMES)[number];

export async function loadAgent(name: AgentName, env: Kitchen): Promise<Agent> {
  const kitchen = Kitchen.check("env", env);
  if (!NAMES.includes(name)) {
    const { message } = check.invalid("the agent", name, `one of: ${NAMES.join(", ")}`);
    throw new PolicyGraphError("unknown-name", message);
  }
  return new Agent(name, kitchen.spec, name);
}
