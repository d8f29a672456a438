import { call } from "../base/engine.js";
import { Monitor } from "../base/monitor.js";
import type { LiveRunOptions } from "../run/live/types.js";
import { type AnyState, type BuiltInRun, episodesOf, type Rewarded } from "../run/options.js";
import { runEpisodes } from "./run-episodes.js";

/** The return per episode: in a built-in environment the team's, and in your own the player's. */
export interface Returns {
  readonly mean: number;
  /** Exactly 0 where every return was equal. */
  readonly sd: number;
  /**
   * The ends of a 95% interval for the mean, by Student's t. Where `sd` is 0 both are the mean, and
   * say nothing of returns too rare to have come up.
   */
  readonly low: number;
  readonly high: number;
}

/** What `play` returns. */
export interface PlayResult extends Returns {
  /** One for each episode. */
  readonly returns: number[];
  /** The seed given, or the one that was drawn. */
  readonly seed: number;
}

/** Plays episodes (by default 200) and reports their returns. */
export async function play<Observation, State = AnyState>(
  options: (BuiltInRun<State> & Rewarded) | LiveRunOptions<Observation>,
): Promise<PlayResult> {
  const episodes = episodesOf(options, "play");
  const { returns } = await runEpisodes(options, { episodes, monitor: new Monitor(options) });
  const summary: Returns = call((engine) => engine.summariseReturns(returns));
  return { ...summary, returns: Array.from(returns), seed: episodes.seed };
}
