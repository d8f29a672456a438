// From the options that play, fit and evaluate share to a job.

import { callUser } from "../base/callbacks.js";
import * as check from "../base/check.js";
import { SPEC } from "../base/internal.js";
import { discretizerSpec } from "../envs/overcooked/discretizer.js";
import { checkKitchen, checkSameKitchen } from "../envs/overcooked/kitchen.js";
import type { KitchenState } from "../envs/overcooked/state.js";
import { Agent, type CustomAgent, type Seated, seatIn } from "./agent.js";
import type { Job, Script } from "./execute.js";
import { episodesOf, type RunOptions, type WatchOptions } from "./options.js";
import type { JobSpec } from "./specs.js";

export function describeRun(options: RunOptions, defaultEpisodes: number): Job {
  const { env, agents } = check.object("options", options);
  const kitchen = checkKitchen("env", env);
  const given = check.list("agents", agents, "an array with an agent for each player");
  const seats = Array.from(given, (agent, seat): Seated & { script?: Script } => {
    const name = `agents[${seat}]`;
    if (agent instanceof Agent) return seatIn(kitchen, agent, name);
    if (typeof agent?.act !== "function") {
      throw check.invalid(name, agent, "an agent from loadAgent, or an object with an act method");
    }
    return { spec: "script", model: undefined, script: script(agent, seat, options.signal) };
  });
  const spec: JobSpec = {
    kitchen: kitchen[SPEC],
    agents: seats.map(({ spec }) => spec),
    names: given.map((agent) => String(agent.name ?? "custom")),
    episodes: episodesOf(options, defaultEpisodes),
    watch: null,
    record: false,
  };
  return {
    spec,
    models: seats.map(({ model }) => model),
    scripts: seats.map(({ script }) => script),
  };
}

export function describeWatchedRun(options: WatchOptions, defaultEpisodes: number): Job {
  const job = describeRun(options, defaultEpisodes);
  const { kitchen, predicates } = discretizerSpec(options.discretizer);
  checkSameKitchen(options.env, kitchen, "discretizer");
  const player = check.integer("player", options.player ?? 0, 0, options.env.players - 1);
  return { ...job, spec: { ...job.spec, watch: { player, predicates } } };
}

function script(agent: CustomAgent, seat: number, signal: AbortSignal | undefined): Script {
  const who = `agents[${seat}].act`;
  return async (outside) => {
    const state: KitchenState | null = outside.use((handle) => handle.state());
    if (!state) return;
    const act = () => agent.act(state, seat);
    const action = await callUser(`${who} threw at step ${state.timestep}`, act, signal);
    const answer = check.action(`the result of ${who}`, action);
    outside.use((handle) => handle.answerAction(answer, who));
  };
}
