import { type AgentName, agentNames, Kitchen, loadAgent } from "../envs/overcooked/index.js";
import { type Agent, PolicyGraph } from "../index.js";
import { optionalNumber, type Parsed, splitList, TEXT, UsageError } from "./command.js";
import { readBytes, withFileName } from "./input.js";
import { checkModelFlags, isModel, MODEL_OPTIONS, openModel } from "./open-model.js";
import type { Terminal } from "./terminal.js";

export const KITCHEN_OPTIONS = {
  kitchen: TEXT,
  "cooking-rule": TEXT,
  agents: TEXT,
  ...MODEL_OPTIONS,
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
  const rule = values["cooking-rule"];
  if (rule !== undefined && rule !== "old" && rule !== "new") {
    throw new UsageError(`--cooking-rule has "${rule}"; expected old or new`);
  }
  const env = isPath(kitchen)
    ? await withFileName(kitchen, async () => openKitchen(await readBytes(kitchen), rule, terminal))
    : openKitchen(kitchen, rule, terminal);
  const named = splitList(values.agents ?? (agentNames(env).includes("ppo") ? "ppo" : "scripted"));
  checkModelFlags(values, named);
  const agents = await Promise.all(
    named.map((name) =>
      isModel(name) ? openModel(name, env, values, terminal) : agent(name, env),
    ),
  );
  const predicates = values.predicates ?? "D14";
  const options = {
    env,
    agents: agents.length === 1 ? Array<Agent[]>(env.players).fill(agents).flat() : agents,
    discretizer: env.predicates(predicates.includes(",") ? splitList(predicates) : predicates),
    player: optionalNumber("player", values.player),
    episodes: optionalNumber("episodes", values.episodes),
    seed: optionalNumber("seed", values.seed),
    workers: optionalNumber("workers", values.workers),
  };
  return terminal.longCall("Playing", (work) => PolicyGraph.fit({ ...options, ...work }));
}

function openKitchen(
  layout: string | BufferSource,
  rule: "old" | "new" | undefined,
  terminal: Terminal,
): Kitchen {
  try {
    return new Kitchen(layout, { oldDynamics: rule && rule === "old" });
  } catch (error) {
    if (rule !== "old") throw error;
    // Any fault but orders for small soups is thrown again here.
    const env = new Kitchen(layout, { oldDynamics: true, overrides: { full_orders_only: true } });
    terminal.note("Only a full pot cooks under the old rule, so smaller orders were left out.");
    return env;
  }
}

function agent(name: string, kitchen: Kitchen): Promise<Agent> {
  if (!isPath(name)) return loadAgent(name as AgentName, kitchen);
  return withFileName(name, async () => loadAgent(await readBytes(name), kitchen));
}

/** No bundled name has a dot or a slash. */
function isPath(name: string): boolean {
  return /[./\\]/.test(name);
}
