// `fit` from agents that play in a built-in environment.

import type { Deriving } from "../core/graph-types.js";
import * as envs from "../envs/index.js";
import * as overcooked from "../envs/overcooked/index.js";
import { type Agent, evaluate, type Fidelity, PolicyGraph } from "../index.js";
import type { BuiltInDiscretizer, BuiltInEnv } from "../run/environment.js";
import { isDoubtful, keptWords, shareOfLead, withoutLead } from "../ui/kept.js";
import { optionalNumber, type Parsed, splitList, TEXT, TEXTS, UsageError } from "./command.js";
import { readBytes, withFileName } from "./input.js";
import type { Opened } from "./open-graph.js";
import { checkModelFlags, isModel, MODEL_OPTIONS, openModel } from "./open-model.js";
import { PREDICATE_OPTIONS, predicateOptions, withNames } from "./predicate-flags.js";
import type { Terminal } from "./terminal.js";
import { cutsIn } from "./trace-flags.js";

const RUN_OPTIONS = {
  agents: TEXT,
  ...MODEL_OPTIONS,
  ...PREDICATE_OPTIONS,
  cuts: TEXTS,
  name: TEXTS,
  episodes: TEXT,
  seed: TEXT,
  workers: TEXT,
};
export const ENV_OPTIONS = { env: TEXT, ...RUN_OPTIONS };
export const KITCHEN_OPTIONS = {
  kitchen: TEXT,
  "cooking-rule": TEXT,
  player: TEXT,
  predicates: TEXT,
  ...RUN_OPTIONS,
};

/** The most episodes that the surrogate is tried in. */
const TRIED_EPISODES = 100;

type RunFlags = Parsed<typeof RUN_OPTIONS>["values"];
type Run = Awaited<ReturnType<typeof readRun>> & { env: BuiltInEnv; player?: number | undefined };

export async function fitEnv(
  id: string,
  values: Parsed<typeof ENV_OPTIONS>["values"],
  terminal: Terminal,
): Promise<Opened> {
  const env = await envs.makeEnv(id as envs.EnvId);
  const load = (source: string | BufferSource) => envs.loadAgent(source as envs.AgentName, env);
  const run = { env, ...(await readRun(env, load, { agents: "ppo", ...values }, terminal)) };
  const { ownCuts, ...predicates } = await readPredicates(values);
  if (predicates.learn || predicates.discretizer)
    return fitAndTry(run, predicates, values, terminal);
  const { cuts } = await terminal.longCall("Playing", ({ signal }) =>
    envs.suggestPredicates({ ...run, seed: undefined, signal }),
  );
  const discretizer = env.predicates({ ...cuts, ...ownCuts });
  return fitAndTry(run, { ...predicates, discretizer }, values, terminal);
}

export async function fitKitchen(
  kitchen: string,
  values: Parsed<typeof KITCHEN_OPTIONS>["values"],
  terminal: Terminal,
): Promise<Opened> {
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
  const run = { env, ...(await readRun(env, load, { agents, ...values }, terminal)), player };
  const { ownCuts, ...predicates } = await readPredicates(values);
  for (const name of Object.keys(ownCuts)) {
    throw new UsageError(`--cuts has ${name}; in a kitchen, expected a name from --define`);
  }
  if (predicates.discretizer && values.predicates !== undefined) {
    throw new UsageError("--discretizer gives the predicates; expected no --predicates");
  }
  const borrowed = predicates.discretizer?.vocabulary;
  // Without a list, learning chooses among all of a kitchen's predicates.
  if (borrowed?.columns || (predicates.learn && values.predicates === undefined)) {
    return fitAndTry(run, predicates, values, terminal);
  }
  const names = values.predicates ?? "D14";
  const discretizer = env.predicates(
    borrowed?.variables.map(({ name }) => name) ?? (names.includes(",") ? splitList(names) : names),
  );
  return fitAndTry(run, { ...predicates, discretizer }, values, terminal);
}

/** `cuts` are those of defined numbers, and `ownCuts` those of the environment's features. */
async function readPredicates(values: RunFlags) {
  const predicates = await predicateOptions(values);
  if (values.cuts && (predicates.learn || predicates.discretizer)) {
    const flag = predicates.learn ? "--learn" : "--discretizer";
    throw new UsageError(`${flag} settles where numbers are cut; expected no --cuts`);
  }
  const given = Object.entries(cutsIn(values.cuts));
  const cutsWhere = (isDefined: boolean) =>
    Object.fromEntries(
      given.filter(([name]) => Object.hasOwn(predicates.define ?? {}, name) === isDefined),
    );
  return { ...predicates, cuts: cutsWhere(true), ownCuts: cutsWhere(false) };
}

/** Fits the graph, and says how well its greedy surrogate plays. */
async function fitAndTry(
  run: Run,
  predicates: Deriving & { discretizer?: BuiltInDiscretizer | PolicyGraph | undefined },
  values: RunFlags,
  terminal: Terminal,
): Promise<Opened> {
  const fitted = await terminal.longCall("Playing", (work) =>
    PolicyGraph.fit({ ...run, ...predicates, ...work } as Parameters<typeof PolicyGraph.fit>[0]),
  );
  const graph = withNames(fitted, values.name);
  const episodes = Math.min(run.episodes ?? TRIED_EPISODES, TRIED_EPISODES);
  const seed = graph.sources[0]?.seed ?? undefined;
  const { discretizer } = predicates;
  const trial = {
    ...run,
    discretizer: discretizer instanceof PolicyGraph ? undefined : discretizer,
    graph,
    episodes,
    seed,
  };
  const fidelity = await terminal.longCall("Trying the surrogate", (work) =>
    evaluate({ ...trial, strategy: "greedy", ...work } as Parameters<typeof evaluate>[0]),
  );
  const note = verdict(fidelity, episodes, Boolean(predicates.learn));
  terminal.note(note);
  return { graph, notes: [note] };
}

function verdict(fidelity: Fidelity, episodes: number, isLearned: boolean): string {
  const [surrogate, agent, random] = [fidelity.surrogate, fidelity.original, fidelity.random].map(
    (returns) => (returns?.mean ?? 0).toFixed(1),
  );
  const scores = `In ${episodes} fresh ${episodes === 1 ? "episode" : "episodes"} the greedy surrogate scores ${surrogate}, the agent ${agent} and random play ${random}.`;
  const kept = shareOfLead(fidelity);
  if (kept === null) {
    return `${scores} The agent ${withoutLead(fidelity)} random play, so that cannot show how far to trust the graph.`;
  }
  const remedy = isLearned ? "a larger --max-states" : "--learn";
  const doubt = ` The graph's answers are not to be trusted yet. Try ${remedy}.`;
  return `${scores} It ${keptWords(kept)}.${isDoubtful(fidelity) ? doubt : ""}`;
}

async function readRun(
  env: BuiltInEnv,
  load: (source: string | BufferSource) => Promise<Agent>,
  values: RunFlags,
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
