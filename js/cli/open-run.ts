// A built-in environment and the agents that play in it, from the flags that name them.

import * as envs from "../envs/index.js";
import * as overcooked from "../envs/overcooked/index.js";
import type { Agent } from "../index.js";
import type { BuiltInEnv } from "../run/environment.js";
import { optionalNumber, type Parsed, splitList, TEXT, UsageError } from "./command.js";
import { readBytes, withFileName } from "./input.js";
import { checkModelFlags, isModel, MODEL_OPTIONS, openModel } from "./open-model.js";
import type { Terminal } from "./terminal.js";

const RUN_OPTIONS = { agents: TEXT, ...MODEL_OPTIONS, episodes: TEXT, seed: TEXT, workers: TEXT };
export const ENV_OPTIONS = { env: TEXT, ...RUN_OPTIONS };
export const KITCHEN_OPTIONS = {
  kitchen: TEXT,
  "cooking-rule": TEXT,
  player: TEXT,
  ...RUN_OPTIONS,
};

export const ENV_USAGE = "--env <CartPole-v1, MountainCar-v0 or LunarLander-v3>";
export const KITCHEN_USAGE = "--kitchen <name or .layout file>";

export const SEAT_HELP = `  --cooking-rule <rule>    old: a full pot starts by itself, as in 2019; new: a cook starts it.
                           Default: the layout's
  --player <seat>          Whom to watch. Default: 0`;

export const KITCHEN_HELP = `In a kitchen:
  --agents <a,b>           ppo, gail, ppo-with-gail, scripted, random, or an .onnx or
                           .safetensors file; one plays every seat. Default: ppo, or else scripted
${SEAT_HELP}`;

export const ENV_HELP = `With --env:
  --agents <name>          ppo, ppo-early (a lander), random, or an .onnx or .safetensors file.
                           Default: ppo`;

export type RunFlags = Parsed<typeof ENV_OPTIONS & typeof KITCHEN_OPTIONS>["values"];

export interface Run<Env extends BuiltInEnv = BuiltInEnv> {
  readonly env: Env;
  readonly agents: Agent[];
  readonly player?: number | undefined;
  readonly episodes: number | undefined;
  readonly seed: number | undefined;
  readonly workers: number | undefined;
}

/** Of `--env`, or else of `--kitchen`. */
export function openRun(values: RunFlags, terminal: Terminal): Promise<Run> {
  if (values.env !== undefined && values.kitchen === undefined)
    return openEnvRun(values.env, values, terminal);
  if (values.kitchen !== undefined && values.env === undefined)
    return openKitchenRun(values.kitchen, values, terminal);
  throw new UsageError("expected either --env or --kitchen");
}

export async function openEnvRun(id: string, values: RunFlags, terminal: Terminal) {
  const env = await envs.makeEnv(id as envs.EnvId);
  const load = (source: string | BufferSource) => envs.loadAgent(source as envs.AgentName, env);
  return readRun(env, load, { ...values, agents: values.agents ?? "ppo" }, terminal);
}

export async function openKitchenRun(kitchen: string, values: RunFlags, terminal: Terminal) {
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
  const player = optionalNumber("player", values.player);
  const run = await readRun(env, load, { ...values, agents: values.agents ?? agents }, terminal);
  return { ...run, player };
}

async function readRun<Env extends BuiltInEnv>(
  env: Env,
  load: (source: string | BufferSource) => Promise<Agent>,
  values: RunFlags,
  terminal: Terminal,
): Promise<Run<Env>> {
  const named = splitList(values.agents ?? "");
  checkModelFlags(values, named);
  const open = (name: string) => {
    if (isModel(name)) return openModel(name, env, values, terminal);
    return isPath(name) ? withFileName(name, async () => load(await readBytes(name))) : load(name);
  };
  const agents = await Promise.all(named.map(open));
  return {
    env,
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
