// From a long call's options to a job.

import { callUser } from "../base/callbacks.js";
import * as check from "../base/check.js";
import { call, type Owned } from "../base/engine.js";
import { FEATURES, SPEC } from "../base/internal.js";
import type { ActionOrPair } from "../base/vocabulary.js";
import type { GraphHandle, QueueHandle } from "../generated/policygraph.js";
import { Agent, type Seat, seatIn } from "./agent.js";
import {
  BuiltInEnv,
  checkSuits,
  discretizerSpec,
  type SavedGame,
  saveGames,
} from "./environment.js";
import type { BuiltInRun, ScriptAgent, Watched, WatchedInGames } from "./options.js";
import type {
  Collected,
  EnvSpec,
  EpisodeRange,
  Intervention,
  Recording,
  WatchSpec,
} from "./specs.js";

/** Answers the question that the engine may have for the user's own agent. */
export type Script = (queue: Owned<QueueHandle>) => Promise<void>;

/** Episodes to play or to replay, and what to make of their steps. */
export interface Job {
  readonly env: EnvSpec;
  /** For a replay, only the count means anything. */
  readonly episodes: EpisodeRange;
  /** A script ties the job to the calling thread. */
  readonly seats: readonly (Seat & { readonly name: string; readonly script?: Script })[];
  /** Saved games, to replay in place of playing. */
  readonly games?: readonly string[];
  readonly watch?: WatchSpec | undefined;
  /** Other starts than the seed's, and perhaps a choice to overrule. */
  readonly intervention?: Intervention;
  /** Keeps each episode as its actions, or as a saved game. */
  readonly record?: "actions" | "games";
  /** True on the calling thread, where the graph need not be saved to be handed over. */
  readonly isHere?: boolean;
}

export interface JobOutput {
  /** By episode. */
  readonly returns: readonly [reward: number, shaping: number][];
  /** If a player was watched. A worker's is saved as text. */
  readonly graph: GraphHandle | string | undefined;
  readonly recordings: readonly Recording[];
  readonly games: readonly unknown[];
  readonly advice: unknown;
  readonly collected: Collected | undefined;
}

export function playJob(options: BuiltInRun, episodes: EpisodeRange): Job {
  const env = check.instance("env", options.env, BuiltInEnv, "an environment of the package");
  const agents = check.list("agents", options.agents, "an array with an agent for each player");
  const seats = Array.from(agents, (agent, seat) => {
    const [who, name] = [`agents[${seat}]`, String(agent?.name ?? "custom")];
    if (agent instanceof Agent) return { ...seatIn(env, agent, who), name };
    if (typeof agent?.act !== "function") {
      throw check.invalid(who, agent, "an agent from loadAgent, or an object with an act method");
    }
    return { spec: "script" as const, name, script: script(agent, seat, options) };
  });
  return { env: env[SPEC], episodes, seats };
}

export function watchJob(
  options: BuiltInRun & Watched,
  episodes: EpisodeRange,
  advise = false,
): Job {
  const [job, discretizer] = [playJob(options, episodes), discretizerSpec(options.discretizer)];
  checkSuits(options.env, discretizer.env, "discretizer");
  const { options: base, derived } = discretizer;
  return { ...job, watch: { player: playerOf(options), discretizer: base, derived, advise } };
}

export function gamesJob(
  games: readonly SavedGame[],
  options: WatchedInGames,
  advise = false,
): Job {
  const saved = saveGames(games);
  const { env, options: discretizer, derived } = discretizerSpec(options.discretizer);
  const player = options.player === undefined ? undefined : check.player(options.player);
  const episodes = { seed: 0, first: 0, count: saved.length };
  return {
    env,
    episodes,
    seats: [],
    games: saved,
    watch: { player, discretizer, derived, advise },
  };
}

/** The watched job, with its decisions collected as rows in place of being counted. */
export function collecting(job: Job, collect: NonNullable<WatchSpec["collect"]>): Job {
  return { ...job, watch: job.watch && { ...job.watch, collect } };
}

export function playerOf({ env, player }: BuiltInRun & Pick<Watched, "player">): number {
  return check.integer("player", player ?? 0, 0, env.players - 1);
}

/** Checks the option `reward` at once, and gives the function that reads returns by it. */
export function returnReader(options: object): (output: JobOutput) => number[] {
  const addsShaping = call((engine) => engine.addsShaping(options));
  return ({ returns }) => returns.map(([reward, shaping]) => reward + (addsShaping ? shaping : 0));
}

function script(
  agent: ScriptAgent<unknown, ActionOrPair>,
  seat: number,
  { env, signal }: BuiltInRun,
): Script {
  const features = env[FEATURES];
  const who = `agents[${seat}].act`;
  return async (queue) => {
    const state: { timestep: number } | null = queue.use((handle) => handle.state());
    if (!state) return;
    const act = () => agent.act(features?.observe(state) ?? state, seat);
    const action = await callUser(`${who} threw at step ${state.timestep}`, act, signal);
    const answer = check.action(`the result of ${who}`, action);
    queue.use((handle) => handle.answerAction(answer, who));
  };
}
