import * as check from "../base/check.js";
import { call } from "../base/engine.js";
import { HANDLE } from "../base/internal.js";
import { Monitor, type Progress } from "../base/monitor.js";
import type { ActionList, LiveSurrogateOptions } from "../run/live/types.js";
import type { AnyState, Rewarded, SurrogateChoice } from "../run/options.js";
import type { Prediction } from "../run/run.js";
import type { EpisodeRange } from "../run/specs.js";
import { checkGraph, type PolicyGraph } from "./graph.js";
import type { Entropy, WatchedRun } from "./graph-types.js";
import type { Returns } from "./play.js";
import { runEpisodes } from "./run-episodes.js";

/**
 * How faithful a graph is to its agent. Shares run from 0 to 1. A ratio is null where the original's
 * figure is 0.
 */
export interface Fidelity {
  readonly original: Returns;
  readonly surrogate: Returns;
  /** The surrogate's mean return over the original's. Above 1 is infidelity too. */
  readonly transferredLearning: number | null;
  /** A 95% interval for it. */
  readonly transferredLearningInterval: { readonly low: number; readonly high: number } | null;
  /**
   * False where the original's mean return is too small, beside its own uncertainty, for a share
   * of it to mean anything: its interval reaches a third of it either way.
   */
  readonly comparable: boolean;
  /** The surrogate's standard deviation over the original's. */
  readonly deviationRatio: number | null;
  /** The share of the surrogate's steps in states that the graph has no legal decision for. */
  readonly unseen: number;
  /** The share of the original's fresh decisions that are the graph's usual legal action. */
  readonly agreement: number;
  /** How surprised the graph is by those decisions, in bits each. */
  readonly logLoss: number;
  readonly entropy: Entropy;
  readonly seed: number;
}

/**
 * Plays fresh episodes (by default 200) with the original agent, then with its surrogate in the
 * same seat and beside the same partners, and compares them.
 */
export async function evaluate<Observation, State = AnyState>(
  options: WatchedRun<Observation, State> &
    Rewarded &
    SurrogateChoice & { readonly graph: PolicyGraph },
): Promise<Fidelity> {
  const graph = checkGraph("graph", check.object("options", options).graph);
  const episodes: EpisodeRange = graph[HANDLE].use((it) => it.episodeOptions(options, "play"));
  const observe = { graph: graph[HANDLE], rules: call((it) => it.surrogateOptions(options)) };
  const overall = new Monitor(options);
  const { signal, workers } = overall;

  const run = async (episodesBefore: number, surrogate?: typeof makeSurrogate) => {
    const onProgress = ({ done }: Progress) =>
      overall.report({ done: episodesBefore + done, total: 2 * episodes.count });
    const monitor = new Monitor({ onProgress, signal, workers });
    const result = await runEpisodes(options, { episodes, monitor, observe, surrogate });
    return { returns: result.returns, ...(result.observed as Prediction) };
  };
  const { seed } = episodes;
  const makeSurrogate = (actions?: ActionList) =>
    graph.surrogate({ ...options, seed, actions } as LiveSurrogateOptions<unknown>);

  // The surrogate goes first, so that a graph that cannot play is refused at once.
  const surrogate = await run(0, makeSurrogate);
  const original = await run(episodes.count);
  return {
    ...call((engine) => engine.compareReturns(original.returns, surrogate.returns)),
    unseen: surrogate.unseen,
    agreement: original.agreement,
    logLoss: original.logLoss,
    entropy: graph.entropy,
    seed,
  };
}
