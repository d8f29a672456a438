// `fit` from agents that play in a built-in environment.

import type { Deriving } from "../core/graph-types.js";
import * as envs from "../envs/index.js";
import { evaluate, type Fidelity, PolicyGraph } from "../index.js";
import type { BuiltInDiscretizer } from "../run/environment.js";
import { isDoubtful, keptWords, shareOfLead, withoutLead } from "../ui/kept.js";
import { type Parsed, splitList, TEXT, TEXTS, UsageError } from "./command.js";
import type { Opened } from "./open-graph.js";
import { ENV_OPTIONS, KITCHEN_OPTIONS, openEnvRun, openKitchenRun, type Run } from "./open-run.js";
import { PREDICATE_OPTIONS, predicateOptions, withNames } from "./predicate-flags.js";
import type { Terminal } from "./terminal.js";
import { cutsIn } from "./trace-flags.js";

const PLAYED_OPTIONS = { ...PREDICATE_OPTIONS, cuts: TEXTS, name: TEXTS };
export const FIT_ENV_OPTIONS = { ...ENV_OPTIONS, ...PLAYED_OPTIONS };
export const FIT_KITCHEN_OPTIONS = { ...KITCHEN_OPTIONS, predicates: TEXT, ...PLAYED_OPTIONS };

/** The most episodes that the surrogate is tried in. */
const TRIED_EPISODES = 100;

type PlayedFlags = Parsed<typeof PLAYED_OPTIONS>["values"];

export async function fitEnv(
  id: string,
  values: Parsed<typeof FIT_ENV_OPTIONS>["values"],
  terminal: Terminal,
): Promise<Opened> {
  const run = await openEnvRun(id, values, terminal);
  const { ownCuts, ...predicates } = await readPredicates(values);
  if (predicates.learn || predicates.discretizer)
    return fitAndTry(run, predicates, values, terminal);
  const { cuts } = await terminal.longCall("Playing", ({ signal }) =>
    envs.suggestPredicates({ ...run, seed: undefined, signal }),
  );
  const discretizer = run.env.predicates({ ...cuts, ...ownCuts });
  return fitAndTry(run, { ...predicates, discretizer }, values, terminal);
}

export async function fitKitchen(
  kitchen: string,
  values: Parsed<typeof FIT_KITCHEN_OPTIONS>["values"],
  terminal: Terminal,
): Promise<Opened> {
  const run = await openKitchenRun(kitchen, values, terminal);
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
  const discretizer = run.env.predicates(
    borrowed?.variables.map(({ name }) => name) ?? (names.includes(",") ? splitList(names) : names),
  );
  return fitAndTry(run, { ...predicates, discretizer }, values, terminal);
}

/** `cuts` are those of defined numbers, and `ownCuts` those of the environment's features. */
async function readPredicates(values: PlayedFlags) {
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
  values: PlayedFlags,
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
