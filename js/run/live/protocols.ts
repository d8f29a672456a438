// One episode by each of three protocols: Gymnasium's, and PettingZoo's parallel and AEC ones.
// Python's spellings are accepted too.

import * as check from "../../base/check.js";
import type { ActionOrPair } from "../../base/vocabulary.js";
import type { EpisodeContext } from "./context.js";
import { actionCount } from "./values.js";

/** The user's object, of which only `reset` and `step` have been checked. */
export interface Env {
  readonly [member: string]: unknown;
  reset(options: { seed: number }): unknown;
  step(action: unknown): unknown;
}

/** The players' side of an episode. */
export interface Seats {
  readonly context: EpisodeContext;
  playerNamed(name: unknown): number;
  addReward(player: number, reward: unknown): void;
  end(player: number, how: (typeof ENDS)[number]): void;
  see(player: number, observation: unknown): Promise<void>;
  ask(player: number, observation: unknown, info: unknown): Promise<ActionOrPair>;
  /** Whether another step may be taken. */
  mayContinue(): Promise<boolean>;
}

export interface Protocol {
  /** Undefined for a Gymnasium environment, whose one player has no name. */
  readonly names: readonly string[] | undefined;
  play(env: Env, seed: number, seats: Seats): Promise<void>;
}

const ENDS = ["terminated", "truncated"] as const;
const STEP = "[observation, reward, terminated, truncated, info]";

export function checkEnv(env: unknown): Env {
  const { reset, step } = Object(env);
  if (typeof reset === "function" && typeof step === "function") return env as Env;
  throw check.invalid(
    "env",
    env,
    "an environment of the package, or an object with the methods reset and step",
  );
}

export function protocolOf(env: Env): Protocol {
  const listed = env.possibleAgents ?? env.possible_agents;
  const takesTurns = typeof env.last === "function";
  if (listed === undefined && !takesTurns) return { names: undefined, play: playGymnasium };
  const names = agentList("env.possibleAgents", listed).map(String);
  return { names, play: takesTurns ? playAec : playParallel };
}

/** The `n` of a player's action space, if it has one. */
export async function spaceSize(env: Env, name: string | undefined, context: EpisodeContext) {
  const space = env.actionSpace ?? env.action_space;
  const read = () => (typeof space === "function" ? space.call(env, name) : space);
  const { n } = Object(await context.call("env.actionSpace", read));
  return n === undefined || n === null ? undefined : actionCount("the n of env.actionSpace", n);
}

async function playGymnasium(env: Env, seed: number, seats: Seats): Promise<void> {
  const { context } = seats;
  const start = await context.call("env.reset", () => env.reset({ seed }));
  let [observation, info] = started(start, "[observation, info]");
  await seats.see(0, observation);
  let hasEnded = false;
  while (!hasEnded && (await seats.mayContinue())) {
    const action = await seats.ask(0, observation, info);
    const result = stepped(
      "env.step",
      await context.call("env.step", () => env.step(action)),
      STEP,
    );
    ({ observation, info } = result);
    hasEnded = Boolean(result.terminated || result.truncated);
    seats.addReward(0, result.reward);
    for (const how of ENDS) if (result[how]) seats.end(0, how);
    context.step++;
    await seats.see(0, observation);
  }
}

async function playParallel(env: Env, seed: number, seats: Seats): Promise<void> {
  const { context } = seats;
  const start = await context.call("env.reset", () => env.reset({ seed }));
  const [first, firstInfos] = started(start, "[observations, infos]");
  let [observations, infos] = [byAgent("observations", first), byAgent("infos", firstInfos ?? {})];
  const ended = new Set<string>();
  for (const [name, observation] of observations) {
    await seats.see(seats.playerNamed(name), observation);
  }
  for (;;) {
    const names = agentList("env.agents", env.agents).map(String);
    const acting = names.filter((name) => !ended.has(name));
    if (acting.length === 0 || !(await seats.mayContinue())) return;
    const actions: [string, ActionOrPair][] = [];
    for (const name of acting) {
      if (!observations.has(name)) {
        throw check.invalid(`observations.${name}`, undefined, "one for each of env.agents");
      }
      const player = seats.playerNamed(name);
      actions.push([name, await seats.ask(player, observations.get(name), infos.get(name))]);
    }
    const result = stepped(
      "env.step",
      await context.call("env.step", () => env.step(Object.fromEntries(actions))),
      "[observations, rewards, terminations, truncations, infos]",
    );
    observations = byAgent("observations", result.observation);
    infos = byAgent("infos", result.info ?? {});
    for (const [name, reward] of byAgent("rewards", result.reward)) {
      seats.addReward(seats.playerNamed(name), reward);
    }
    context.step++;
    for (const [name, observation] of observations) {
      if (!ended.has(name)) await seats.see(seats.playerNamed(name), observation);
    }
    const flags = {
      terminated: byAgent("terminations", result.terminated),
      truncated: byAgent("truncations", result.truncated ?? {}),
    };
    for (const how of ENDS) {
      for (const [name, flag] of flags[how]) {
        if (flag) ended.add(name);
        if (flag && acting.includes(name)) seats.end(seats.playerNamed(name), how);
      }
    }
  }
}

async function playAec(env: Env, seed: number, seats: Seats): Promise<void> {
  const { context } = seats;
  const last = () => (env.last as () => unknown).call(env);
  await context.call("env.reset", () => env.reset({ seed }));
  while (agentList("env.agents", env.agents).length > 0 && (await seats.mayContinue())) {
    const player = seats.playerNamed(env.agentSelection ?? env.agent_selection);
    const turn = stepped("env.last", await context.call("env.last", last), STEP);
    const hasEnded = turn.terminated || turn.truncated;
    seats.addReward(player, turn.reward);
    for (const how of ENDS) if (turn[how]) seats.end(player, how);
    // An agent that has left may have nothing to see.
    if (!hasEnded || (turn.observation ?? null) !== null) await seats.see(player, turn.observation);
    const action = hasEnded ? null : await seats.ask(player, turn.observation, turn.info);
    await context.call("env.step", () => env.step(action));
    context.step++;
  }
}

function started(result: unknown, expected: string): unknown[] {
  // An observation that is itself an array must not be mistaken for the pair.
  const isPair =
    Array.isArray(result) &&
    [1, 2].includes(result.length) &&
    typeof (result[1] ?? {}) === "object";
  if (isPair) return result;
  throw check.invalid("the result of env.reset", result, expected);
}

function stepped(method: string, result: unknown, expected: string) {
  if (!Array.isArray(result) || result.length < 3) {
    throw check.invalid(`the result of ${method}`, result, expected);
  }
  const [observation, reward, terminated, truncated, info]: unknown[] = result;
  // The old Gym returned its info here, which would end every episode at once.
  if (expected === STEP && typeof truncated === "object" && truncated !== null) {
    throw check.invalid(`truncated in the result of ${method}`, truncated, `a boolean, in ${STEP}`);
  }
  return { observation, reward, terminated, truncated, info };
}

function agentList(name: string, value: unknown): readonly unknown[] {
  return check.list(name, value as unknown[], "an array of the agents' names");
}

function byAgent(name: string, value: unknown): Map<string, unknown> {
  if (value instanceof Map) return value;
  return new Map(Object.entries(check.object(name, value, "an object with an entry by agent")));
}
