// `fit` from agents that play in a built-in environment.

import * as envs from "../envs/index.js";
import * as overcooked from "../envs/overcooked/index.js";
import { type Agent, PolicyGraph } from "../index.js";
import type { BuiltInEnv } from "../run/environment.js";
import { optionalNumber, type Parsed, splitList, TEXT, TEXTS, UsageError } from "./command.js";
import { readBytes, withFileName } from "./input.js";
import { checkModelFlags, isModel, MODEL_OPTIONS, openModel } from "./open-model.js";
import type { Terminal } from "./terminal.js";
import { cutsIn } from "./trace-flags.js";

const RUN_OPTIONS = { agents: TEXT, ...MODEL_OPTIONS, episodes: TEXT, seed: TEXT, workers: TEXT };
export const ENV_OPTIONS = { env: TEXT, cuts: TEXTS, ...RUN_OPTIONS };
export const KITCHEN_OPTIONS = {
  kitchen: TEXT,
  "cooking-rule": TEXT,
  player: TEXT,
  predicates: TEXT,
  ...RUN_OPTIONS,
};

export async function fitEnv(
  id: string,
  values: Parsed<typeof ENV_OPTIONS>["values"],
  terminal: Terminal,
): Promise<PolicyGraph> {
  const env = await envs.makeEnv(id as envs.EnvId);
  const load = (source: string | BufferSource) => envs.loadAgent(source as envs.AgentName, env);
  const run = { env, ...(await readRun(env, load, { agents: "ppo", ...values }, terminal)) };
  return terminal.longCall("Playing", async (work) => {
    const { cuts } = await envs.suggestPredicates({ ...run, seed: undefined, signal: work.signal });
    const discretizer = env.predicates({ ...cuts, ...cutsIn(values.cuts) });
    return PolicyGraph.fit({ ...run, discretizer, ...work });
  });
}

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
  const agents = overcooked.agentNames(env).includes("ppo") ? "ppo" : "scripted";
  const load = (source: string | BufferSource) =>
    overcooked.loadAgent(source as overcooked.AgentName, env);
  const predicates = values.predicates ?? "D14";
  const options = {
    env,
    ...(await readRun(env, load, { agents, ...values }, terminal)),
    discretizer: env.predicates(predicates.includes(",") ? splitList(predicates) : predicates),
    player: optionalNumber("player", values.player),
  };
  return terminal.longCall("Playing", (work) => PolicyGraph.fit({ ...options, ...work }));
}

async function readRun(
  env: BuiltInEnv,
  load: (source: string | BufferSource) => Promise<Agent>,
  values: Parsed<typeof RUN_OPTIONS>["values"],
  terminal: Terminal,
) {
  const named = splitList(values.agents ?? "");
  checkModelFlags(values, named);
  const open = (name: string) => {
    if (isModel(name)) return openModel(name, env, values, terminal);
    return isPath(name) ? withFileName(name, async () => load(await readBytes(name))) : load(name);
  };
  const agents = await Promise.all(named.map(open));
  return {
    agents: agents.length === 1 ? Array<Agent[]>(env.players).fill(agents).flat() : agents,
    episodes: optionalNumber("episodes", values.episodes),
    seed: optionalNumber("seed", values.seed),
    workers: optionalNumber("workers", values.workers),
  };
}

function openKitchen(
  layout: string | BufferSource,
  rule: "old" | "new" | undefined,
  terminal: Terminal,
): overcooked.Kitchen {
  const { Kitchen } = overcooked;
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

/** No bundled name has a dot or a slash. */
function isPath(name: string): boolean {
  return /[./\\]/.test(name);
}
