// A built-in environment seen through the user's function. The engine plays and records its
// episodes, which are then replayed to the observer.

import { FEATURES } from "../../base/internal.js";
import type { Action } from "../../base/vocabulary.js";
import { Agent } from "../agent.js";
import { runJob } from "../execute.js";
import { playerOf, playJob, returnReader } from "../job.js";
import type { BuiltInRun, ScriptAgent } from "../options.js";
import { replay } from "../replay.js";
import type { Run, RunResult } from "../run.js";
import { callFor } from "../runtime.js";
import type { Outcome } from "../specs.js";
import { EpisodeContext } from "./context.js";
import type { StartObserver } from "./observers.js";
import type { LiveSurrogate } from "./surrogate.js";

/** Enough to spread the cost of starting a job, and few enough to keep in memory. */
const EPISODES_AT_ONCE = 32;

export async function runBuiltIn(
  options: BuiltInRun,
  run: Run<LiveSurrogate<unknown>>,
  start: StartObserver,
): Promise<RunResult> {
  const { seed, first, count: total } = run.episodes;
  const { env, seats } = playJob(options, run.episodes);
  const [player, returnsOf] = [playerOf(options), returnReader(options)];
  const [offered, envSettings]: [Action[], object] = callFor(env, (it) => it.environmentFacts(env));
  const features = options.env[FEATURES];
  const actions = offered.map((action, value) => ({ ...action, value }));

  const [context, returns] = [new EpisodeContext(run.monitor.signal), new Float64Array(total)];
  let done = 0;
  const yieldIfDue = () => run.monitor.yieldIfDue(() => ({ done, total }));
  const ask = async (state: unknown, observation: unknown) => {
    const agent = options.agents[player] as Agent | ScriptAgent;
    if (agent instanceof Agent) return agent.act(state, player, { seed: context.step });
    return context.call(`agents[${player}].act`, () => agent.act(observation, player));
  };
  const observer = start(actions, context);
  const onOutcome = (outcome: Outcome) => observer.pay?.(player, outcome);
  let surrogate: LiveSurrogate<unknown> | undefined;
  try {
    surrogate = run.surrogate?.(actions.map(({ name }) => name));
    const agents = surrogate ? options.agents.with(player, surrogate) : options.agents;
    while (done < total) {
      const part = { seed, first: first + done, count: Math.min(EPISODES_AT_ONCE, total - done) };
      const job = playJob({ ...options, agents }, part);
      const output = await runJob({ ...job, record: "actions" }, yieldIfDue);
      returns.set(returnsOf(output), done);
      for (const recording of output.recordings) {
        await context.during(first + done, async () => {
          for (const { state, actions } of replay(env, recording, { onOutcome })) {
            const observation = features?.observe(state) ?? state;
            await observer.see(player, observation);
            if (actions)
              observer.decide(
                player,
                run.asks ? await ask(state, observation) : (actions[player] ?? 0),
              );
            context.step++;
            await yieldIfDue();
          }
        });
        observer.endEpisode(recording);
        done++;
      }
    }
    run.monitor.report({ done, total });
    const settings = { ...envSettings, agents: seats.map(({ name }) => name), player };
    const observed = observer.finish({ settings, seed, firstEpisode: first, episodes: total });
    return { returns, observed };
  } finally {
    observer.dispose();
    surrogate?.dispose();
  }
}
