// Episodes that involve the user's own environment. Loaded when first needed.

import * as check from "../../base/check.js";
import { call } from "../../base/engine.js";
import { PolicyGraphError } from "../../base/errors.js";
import type { Monitor } from "../../base/monitor.js";
import { episodesOf } from "../options.js";
import { Place } from "./place.js";
import { Player, seat, watchedPlayers } from "./players.js";
import { checkEnv, shapeOf, spaceSize, type Table } from "./shapes.js";
import type { LiveSurrogate } from "./surrogate.js";
import type { ActionList, LiveRunOptions } from "./types.js";
import { maskOf, offeredActions } from "./values.js";
import type { StartWatcher, Watcher } from "./watcher.js";

const MAX_STEPS = 1_000_000;
/** Seeds for `reset` fit a signed 32-bit integer. */
const SEED_RANGE = 2 ** 31;

export interface Plan {
  readonly defaultEpisodes: number;
  readonly monitor: Monitor;
  /** Makes an agent to take the watched players' seats. */
  readonly standIn?: ((actions: ActionList | undefined) => LiveSurrogate<unknown>) | undefined;
}

export async function runLive<Result>(
  given: { env: unknown },
  plan: Plan,
  start?: StartWatcher<Result>,
) {
  const options = given as LiveRunOptions<unknown>;
  const { monitor } = plan;
  const env = checkEnv(options.env);
  const { names, play } = shapeOf(env);
  const seats = seat(options.agents, names);
  const watched = watchedPlayers(options.player, names);
  const { seed, first, count } = episodesOf(options, plan.defaultEpisodes);
  const maxSteps = check.optionalInteger("maxSteps", options.maxSteps, 1, MAX_STEPS);
  const place = new Place(monitor.signal);

  const listed = offeredActions(options.actions).length;
  const lists: (ActionList | undefined)[] = [];
  for (const player of seats.keys()) {
    const space = await spaceSize(env, names?.[player], place);
    // A list that was given for the watched players may suit another's action space too.
    const isListed = watched.includes(player) || space === undefined || space === listed;
    lists.push(isListed ? (options.actions ?? space) : space);
  }
  const actions = lists[watched[0] ?? 0];
  if (start && watched.some((player) => lists[player] !== actions)) {
    throw new PolicyGraphError(
      "mismatch",
      "the players have different action spaces; expected one to pool them",
    );
  }

  const returns = new Float64Array(count);
  let done = 0;
  let watcher: Watcher<Result> | undefined;
  const standIn = plan.standIn?.(actions);
  try {
    watcher = start?.(offeredActions(actions), place);
    const players = seats.map(({ agent, who }, player) => {
      const seated = (watched.includes(player) && standIn) || agent;
      return new Player(seated, player, who, offeredActions(lists[player]));
    });
    const table: Table = {
      place,
      playerNamed: (name) =>
        names?.indexOf(check.oneOf("an agent's name", String(name), names)) ?? 0,
      pay(player, reward) {
        if (!Number.isFinite(reward)) throw check.invalid("the reward", reward, "a finite number");
        if (watched.includes(player)) returns[done] = (returns[done] ?? 0) + Number(reward);
      },
      async see(player, observation) {
        if (watched.includes(player)) await watcher?.see(player, observation);
      },
      async ask(player, observation, info) {
        const mask = maskOf(observation, info);
        const action = await (players[player] as Player).ask(observation, info, mask, place);
        if (watched.includes(player)) watcher?.decide(player, action, mask);
        return action;
      },
      async goesOn() {
        await monitor.breathe(() => ({ done, total: count }));
        if (place.step < (maxSteps ?? MAX_STEPS)) return true;
        if (maxSteps !== undefined) return false;
        throw new PolicyGraphError(
          "limit",
          "the episode has not ended; pass maxSteps to cut it short",
        );
      },
    };
    for (; done < count; done++) {
      const episode = first + done;
      const luck = call((engine) => engine.drawAt(seed, episode, 0, 0));
      for (const player of players) player.begin(seed, episode);
      await place.during(episode, () => play(env, Math.floor(luck * SEED_RANGE), table));
      watcher?.endEpisode();
    }
    monitor.report({ done, total: count });
    const settings = {
      environment: String(env.name ?? Object(env.metadata).name ?? "custom"),
      agents: seats.map(({ agent }) => String(agent.name ?? "custom")),
      players: watched.map((player) => names?.[player] ?? player),
      maxSteps,
    };
    const result = watcher?.finish({ settings, seed, firstEpisode: first, episodes: count });
    return { returns, seed, result };
  } finally {
    watcher?.dispose();
    standIn?.dispose();
  }
}
