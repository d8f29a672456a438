import { basename } from "node:path";
import { type AgentName, agentNames, Kitchen, loadAgent } from "../envs/overcooked/index.js";
import { type Agent, PolicyGraph } from "../index.js";
import { loadOnnxAgent } from "../onnx/index.js";
import { optionalNumber, type Parsed, splitList, TEXT } from "./command.js";
import { readBytes, withFileName } from "./input.js";
import type { Terminal } from "./terminal.js";

export const KITCHEN_OPTIONS = {
  kitchen: TEXT,
  agents: TEXT,
  player: TEXT,
  predicates: TEXT,
  episodes: TEXT,
  seed: TEXT,
  workers: TEXT,
};

export async function fitKitchen(
  kitchen: string,
  values: Parsed<typeof KITCHEN_OPTIONS>["values"],
  terminal: Terminal,
): Promise<PolicyGraph> {
  const env = isPath(kitchen)
    ? await withFileName(kitchen, async () => new Kitchen(await readBytes(kitchen)))
    : new Kitchen(kitchen);
  const named = splitList(values.agents ?? (agentNames(env).includes("ppo") ? "ppo" : "scripted"));
  const seats = named.length === 1 ? Array<string[]>(env.players).fill(named).flat() : named;
  const predicates = values.predicates ?? "D14";
  const options = {
    env,
    agents: await Promise.all(seats.map((name) => agent(name, env))),
    discretizer: env.predicates(predicates.includes(",") ? splitList(predicates) : predicates),
    player: optionalNumber("player", values.player),
    episodes: optionalNumber("episodes", values.episodes),
    seed: optionalNumber("seed", values.seed),
    workers: optionalNumber("workers", values.workers),
  };
  return terminal.longCall("Playing", (work) => PolicyGraph.fit({ ...options, ...work }));
}

function agent(name: string, kitchen: Kitchen): Promise<Agent> {
  if (!isPath(name)) return loadAgent(name as AgentName, kitchen);
  return withFileName(name, async () => {
    const bytes = await readBytes(name);
    if (!/\.onnx$/i.test(name)) return loadAgent(bytes, kitchen);
    return loadOnnxAgent(bytes, { kitchen, name: basename(name) });
  });
}

/** No bundled name has a dot or a slash. */
function isPath(name: string): boolean {
  return /[./\\]/.test(name);
}
