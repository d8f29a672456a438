// From the options that play, fit and evaluate share to a job.

import { Agent, type CustomAgent } from "../agent.js";
import * as check from "../check.js";
import { wrap } from "../errors.js";
import { Discretizer } from "../overcooked/discretizer.js";
import { Kitchen } from "../overcooked/kitchen.js";
import type { KitchenState } from "../overcooked/state.js";
import { episodesOf, type RunOptions, type WatchOptions } from "../run-options.js";
import type { Job, Script } from "./execute.js";
import type { JobSpec } from "./specs.js";

export function describeRun(options: RunOptions, defaultEpisodes: number): Job {
  const { env, agents } = check.object("options", options);
  const kitchen = Kitchen.check("env", env);
  const seats = check.list("agents", agents, "an array with an agent for each player");
  const specs = Array.from(seats, (agent, seat) => {
    const name = `agents[${seat}]`;
    if (agent instanceof Agent) return agent.specFor(kitchen, name);
    if (typeof agent?.act !== "function") {
      throw check.invalid(name, agent, "an agent from loadAgent, or an object with an act method");
    }
    return "script";
  });
  const spec: JobSpec = {
    kitchen: kitchen.spec,
    agents: specs,
    names: seats.map((agent) => String(agent.name ?? "custom")),
    episodes: episodesOf(options, defaultEpisodes),
    watch: null,
    record: false,
  };
  return {
    spec,
    models: seats.map((agent) => (agent instanceof Agent ? agent.modelFile : undefined)),
    scripts: seats.map((agent, seat) => (agent instanceof Agent ? undefined : script(agent, seat))),
  };
}

export function describeWatchedRun(options: WatchOptions, defaultEpisodes: number): Job {
  const job = describeRun(options, defaultEpisodes);
  const discretizer = Discretizer.check(options.discretizer);
  options.env.checkSame(discretizer.kitchen, "discretizer");
  const player = check.integer("player", options.player ?? 0, 0, options.env.players - 1);
  return { ...job, spec: { ...job.spec, watch: { player, predicates: discretizer.spec } } };
}

function script(agent: CustomAgent, seat: number): Script {
  const who = `agents[${seat}].act`;
  return async (outside) => {
    const state: KitchenState | null = outside.use((handle) => handle.state());
    if (!state) return;
    let action: unknown;
    try {
      action = await agent.act(state, seat);
    } catch (cause) {
      throw wrap("callback", `${who} threw at step ${state.timestep}`, cause);
    }
    const answer = check.action(`the result of ${who}`, action);
    outside.use((handle) => handle.answerAction(answer, who));
  };
}
