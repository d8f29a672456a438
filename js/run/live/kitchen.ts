// A kitchen seen through a function. Its games are played in the engine, then replayed and counted.

import * as check from "../../base/check.js";
import { CREATE } from "../../base/internal.js";
import { type PlayOptions, returnReader } from "../../core/play.js";
import { Game } from "../../envs/overcooked/game.js";
import { describeRun } from "../describe.js";
import { playEpisodes } from "../execute.js";
import { Place } from "./place.js";
import type { Plan } from "./run.js";
import type { LiveSurrogate } from "./surrogate.js";
import type { StartWatcher } from "./watcher.js";

/** Enough to spread the cost of starting a job, and few enough to keep in memory. */
const EPISODES_AT_ONCE = 32;

export async function watchKitchen<Result>(
  options: PlayOptions & { player?: number },
  { defaultEpisodes, monitor, standIn }: Plan,
  start: StartWatcher<Result>,
) {
  const { env, agents } = options;
  const { kitchen, names, episodes } = describeRun(options, defaultEpisodes).spec;
  const { seed, first, count: total } = episodes;
  const player = check.integer("player", options.player ?? 0, 0, env.players - 1);
  const returnsOf = returnReader(options);
  const predicates = env.predicates();
  const actions = predicates.vocabulary.actions.map((action, value) => ({ ...action, value }));
  predicates.dispose();

  const [place, returns] = [new Place(monitor.signal), new Float64Array(total)];
  let done = 0;
  const breathe = () => monitor.breathe(() => ({ done, total }));
  const watcher = start(actions, place);
  let surrogate: LiveSurrogate<unknown> | undefined;
  try {
    surrogate = standIn?.(actions.map(({ name }) => name));
    const seated = surrogate ? agents.with(player, surrogate) : agents;
    const job = describeRun({ ...options, seed, agents: seated }, total);
    while (done < total) {
      const part = { seed, first: first + done, count: Math.min(EPISODES_AT_ONCE, total - done) };
      const spec = { ...job.spec, episodes: part, record: true };
      const output = await playEpisodes({ ...job, spec }, breathe);
      returns.set(returnsOf([output]), done);
      for (const facts of output.games) {
        await place.during(first + done, async () => {
          for (const { state, actions } of Game[CREATE](facts).frames()) {
            await watcher.see(player, state);
            if (actions) watcher.decide(player, actions[player] ?? 0);
            place.step++;
            await breathe();
          }
        });
        watcher.endEpisode();
        done++;
      }
    }
    monitor.report({ done, total });
    const { oldDynamics, horizon } = env;
    const settings = { kitchen: { ...kitchen, oldDynamics, horizon }, agents: names, player };
    const result = watcher.finish({ settings, seed, firstEpisode: first, episodes: total });
    return { returns, seed, result };
  } finally {
    watcher.dispose();
    surrogate?.dispose();
  }
}
