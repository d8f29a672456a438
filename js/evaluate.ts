import { call } from "./engine.js";
import { PolicyGraph } from "./graph.js";
import type { Entropy, SurrogateOptions } from "./graph-types.js";
import { describeWatchedRun } from "./jobs/describe.js";
import { distribute } from "./jobs/distribute.js";
import { Monitor, type Progress } from "./jobs/monitor.js";
import { type PlayOptions, type Returns, returnReader } from "./play.js";
import type { WatchOptions } from "./run-options.js";

export interface EvaluateOptions extends WatchOptions, PlayOptions, SurrogateOptions {
  readonly graph: PolicyGraph;
}

/** Shares run from 0 to 1. A ratio is null where the original's figure is 0. */
export interface Fidelity {
  readonly original: Returns;
  readonly surrogate: Returns;
  /** The surrogate's mean return over the original's. Above 1 is infidelity too. */
  readonly transferredLearning: number | null;
  /** A 95% interval for it. */
  readonly transferredLearningInterval: { readonly low: number; readonly high: number } | null;
  /** The surrogate's standard deviation over the original's. */
  readonly deviationRatio: number | null;
  /** The share of the surrogate's steps in states that the graph has no decision for. */
  readonly unseen: number;
  /** The share of the original's fresh decisions that are the graph's usual action. */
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
export async function evaluate(options: EvaluateOptions): Promise<Fidelity> {
  const { seed, count } = describeWatchedRun(options, 200).spec.episodes;
  const graph = PolicyGraph.check("graph", options.graph);
  const returnsOf = returnReader(options);
  const { signal, workers } = options;
  const overall = new Monitor(options);
  const fresh = {
    ...options,
    seed,
    firstEpisode: options.firstEpisode ?? graph.firstFreshEpisode(seed),
  };

  const run = async (agents: EvaluateOptions["agents"], episodesBefore: number) => {
    const onProgress = ({ done }: Progress) =>
      overall.report({ done: episodesBefore + done, total: 2 * count });
    const job = describeWatchedRun({ ...fresh, agents }, count);
    const outputs = await distribute(job, new Monitor({ onProgress, signal, workers }));
    const decisions = PolicyGraph.fromOutputs(outputs);
    try {
      return { returns: returnsOf(outputs), ...graph.predict(decisions, options.fallback) };
    } finally {
      decisions.dispose();
    }
  };

  const agent = graph.surrogate(options);
  try {
    const original = await run(options.agents, 0);
    const surrogate = await run(options.agents.with(options.player ?? 0, agent), count);
    return {
      ...call((engine) => engine.compareReturns(original.returns, surrogate.returns)),
      unseen: surrogate.unseen,
      agreement: original.agreement,
      logLoss: original.logLoss,
      entropy: graph.entropy,
      seed,
    };
  } finally {
    agent.dispose();
  }
}
