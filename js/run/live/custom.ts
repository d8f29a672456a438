// Plays the user's own environment, one episode at a time.

import * as check from "../../base/check.js";
import { call } from "../../base/engine.js";
import { PolicyGraphError } from "../../base/errors.js";
import type { Run, RunResult } from "../run.js";
import { EpisodeContext } from "./context.js";
import type { Observer, StartObserver } from "./observers.js";
import { Player, seat, watchedPlayers } from "./players.js";
import { checkEnv, protocolOf, type Seats, spaceSize } from "./protocols.js";
import type { LiveSurrogate } from "./surrogate.js";
import type { ActionList, LiveRunOptions } from "./types.js";
import { maskOf, offeredActions } from "./values.js";

const MAX_STEPS = 1_000_000;
/** Seeds for `reset` fit a signed 32-bit integer. */
const SEED_RANGE = 2 ** 31;

export async function runCustom(
  options: LiveRunOptions<unknown>,
  run: Run<LiveSurrogate<unknown>>,
  start?: StartObserver,
): Promise<RunResult> {
  const { monitor } = run;
  const env = checkEnv(options.env);
  const { names, play } = protocolOf(env);
  const agents = seat(options.agents, names);
  const watched = watchedPlayers(options.player, names);
  const { seed, first, count } = run.episodes;
  const maxSteps = check.optionalInteger("maxSteps", options.maxSteps, 1, MAX_STEPS);
  const context = new EpisodeContext(monitor.signal);

  const listed = offeredActions(options.actions).length;
  const lists: (ActionList | undefined)[] = [];
  for (const player of agents.keys()) {
    const space = await spaceSize(env, names?.[player], context);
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
  let observer: Observer | undefined;
  const surrogate = run.surrogate?.(actions);
  try {
    observer = start?.(offeredActions(actions), context);
    const seatAll = (standIn?: LiveSurrogate<unknown>) =>
      agents.map(({ agent, who }, player) => {
        const seated = (watched.includes(player) && standIn) || agent;
        return new Player(seated, player, who, offeredActions(lists[player]));
      });
    const [players, originals] = [seatAll(surrogate), run.asks ? seatAll() : []];
    const seats: Seats = {
      context,
      playerNamed: (name) =>
        names?.indexOf(check.oneOf("an agent's name", String(name), names)) ?? 0,
      addReward(player, reward) {
        if (!Number.isFinite(reward)) throw check.invalid("the reward", reward, "a finite number");
        if (!watched.includes(player)) return;
        returns[done] = (returns[done] ?? 0) + Number(reward);
        observer?.pay?.(player, { reward: Number(reward) });
      },
      end(player, how) {
        if (watched.includes(player)) observer?.pay?.(player, { reward: 0, [how]: true });
      },
      async see(player, observation) {
        if (watched.includes(player)) await observer?.see(player, observation);
      },
      async ask(player, observation, info) {
        const mask = maskOf(observation, info);
        const chosen = await (players[player] as Player).ask(observation, info, mask, context);
        if (!watched.includes(player)) return chosen;
        const other = observer?.overrule?.(player, chosen);
        const isLegal = other !== undefined && mask?.[Number(other)] !== 0;
        const action = isLegal ? other : chosen;
        const asked = await originals[player]?.ask(observation, info, mask, context);
        observer?.decide(player, asked ?? action, mask, info);
        return action;
      },
      async mayContinue() {
        await monitor.yieldIfDue(() => ({ done, total: count }));
        if (context.step < (maxSteps ?? MAX_STEPS)) return true;
        if (maxSteps !== undefined) return false;
        throw new PolicyGraphError(
          "limit",
          "the episode has not ended; pass maxSteps to cut it short",
        );
      },
    };
    for (; done < count; done++) {
      const episode = first + done;
      const draw = call((engine) => engine.drawAt(seed, episode, 0, 0));
      for (const player of [...players, ...originals]) player.begin(seed, episode);
      await context.during(episode, () => play(env, Math.floor(draw * SEED_RANGE), seats));
      observer?.endEpisode();
    }
    monitor.report({ done, total: count });
    const settings = {
      environment: String(env.name ?? Object(env.metadata).name ?? "custom"),
      agents: agents.map(({ agent }) => String(agent.name ?? "custom")),
      players: watched.map((player) => names?.[player] ?? player),
      maxSteps,
    };
    const observed = observer?.finish({ settings, seed, firstEpisode: first, episodes: count });
    return { returns, observed };
  } finally {
    observer?.dispose();
    surrogate?.dispose();
  }
}
