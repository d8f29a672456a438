import * as check from "../base/check.js";
import { call } from "../base/engine.js";
import { HANDLE, SPEC } from "../base/internal.js";
import { Monitor, type Progress } from "../base/monitor.js";
import { Agent } from "../run/agent.js";
import { BuiltInEnv, withDiscretizerOf } from "../run/environment.js";
import { LiveSurrogate } from "../run/live/surrogate.js";
import type { ActionList, LiveSurrogateOptions } from "../run/live/types.js";
import type { AnyState, Rewarded, SurrogateChoice } from "../run/options.js";
import type { Prediction, Run } from "../run/run.js";
import type { EpisodeRange } from "../run/specs.js";
import { checkGraph, type PolicyGraph } from "./graph.js";
import type { Entropy, RunWithoutDiscretizer, WatchedRun } from "./graph-types.js";
import type { Returns } from "./play.js";
import { runEpisodes } from "./run-episodes.js";

type AnyRun = Run<Agent | LiveSurrogate<unknown>>;

/** A surrogate knows the legal actions of your own environment, and how to spell them. */
const RANDOM_PLAY = { strategy: "random", fallback: "uniform" };

/**
 * How faithful a graph is to its agent. Shares run from 0 to 1. A ratio is null where the original's
 * figure is 0.
 */
export interface Fidelity {
  readonly original: Returns;
  readonly surrogate: Returns;
  /** Of uniformly random play in the watched seat. Null with `baseline: false`. */
  readonly random: Returns | null;
  /**
   * (surrogate − random) ÷ (original − random), which means the same for returns of either sign.
   * Null where the original cannot be told from random play, and with `baseline: false`.
   */
  readonly kept: number | null;
  /** A 95% interval for it. */
  readonly keptInterval: { readonly low: number; readonly high: number } | null;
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
 * Plays the same fresh episodes (by default 200) with the original agent, its surrogate and random
 * play in one seat, beside the same partners, and compares them.
 */
export async function evaluate<Observation, State = AnyState>(
  options: (WatchedRun<Observation, State> | RunWithoutDiscretizer<Observation, State>) &
    Rewarded &
    SurrogateChoice & {
      readonly graph: PolicyGraph;
      /** Whether to try random play too. Default true. */
      readonly baseline?: boolean | undefined;
    },
): Promise<Fidelity> {
  const graph = checkGraph("graph", check.object("options", options).graph);
  const watched = withDiscretizerOf(graph.vocabulary, options);
  const episodes: EpisodeRange = graph[HANDLE].use((it) => it.episodeOptions(options, "play"));
  const observe = { graph: graph[HANDLE], rules: call((it) => it.surrogateOptions(options)) };
  const baseline = check.flag("baseline", options.baseline ?? true);
  const overall = new Monitor(options);
  const [{ signal, workers }, { seed, count }] = [overall, episodes];

  // Progress counts each episode twice, whether or not there is a baseline.
  const run = async (
    [from, to]: [number, number],
    parts: Pick<AnyRun, "observe" | "surrogate">,
  ) => {
    const onProgress = ({ done }: Progress) =>
      overall.report({ done: Math.floor(from * count + (to - from) * done), total: 2 * count });
    const monitor = new Monitor({ onProgress, signal, workers });
    const result = await runEpisodes(watched, { episodes, monitor, ...parts });
    return { returns: result.returns, ...(result.observed as Prediction) };
  };
  const live = (actions?: ActionList) =>
    ({ ...watched, seed, actions }) as LiveSurrogateOptions<unknown>;
  const makeRandom = (actions?: ActionList) =>
    options.env instanceof BuiltInEnv
      ? new Agent(options.env[SPEC], "random", "random")
      : new LiveSurrogate(observe.graph, live(actions), RANDOM_PLAY);

  // The surrogate goes first, so that a graph that cannot play is refused at once.
  const surrogate = await run([0, 1], {
    observe,
    surrogate: (actions) => graph.surrogate(live(actions)),
  });
  const original = await run([1, baseline ? 1.5 : 2], { observe });
  const random = baseline ? await run([1.5, 2], { surrogate: makeRandom }) : undefined;
  return {
    ...call((it) => it.compareReturns(original.returns, surrogate.returns, random?.returns)),
    unseen: surrogate.unseen,
    agreement: original.agreement,
    logLoss: original.logLoss,
    entropy: graph.entropy,
    seed,
  };
}
