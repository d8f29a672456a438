import { call } from "./engine.js";
import { PolicyGraph } from "./graph.js";
import type { Entropy, SurrogateOptions } from "./graph-types.js";
import { describeWatchedRun } from "./jobs/describe.js";
import { distribute } from "./jobs/distribute.js";
import { Monitor, type Progress } from "./jobs/monitor.js";
import type {
  ActionList,
  KitchenWatchOptions,
  LiveSurrogateOptions,
  LiveWatchOptions,
} from "./live/types.js";
import { type PlayOptions, type Returns, returnReader } from "./play.js";
import { episodesOf, isLive, type WatchOptions } from "./run-options.js";

const DEFAULT_EPISODES = 200;

export interface EvaluateOptions extends WatchOptions, PlayOptions, SurrogateOptions {
  readonly graph: PolicyGraph;
}

/** With an environment or a discretizer of your own. */
export type LiveEvaluateOptions<Observation> = Pick<
  EvaluateOptions,
  "graph" | "strategy" | "fallback"
> &
  (LiveWatchOptions<Observation> | (KitchenWatchOptions & PlayOptions));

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
export async function evaluate<Observation>(
  options: EvaluateOptions | LiveEvaluateOptions<Observation>,
): Promise<Fidelity> {
  const watch = (isLive(options) ? watchElsewhere : watchKitchen) as Watch<typeof options>;
  const { seed, count } = episodesOf(options, DEFAULT_EPISODES);
  const graph = PolicyGraph.check("graph", options.graph);
  const overall = new Monitor(options);
  const { signal, workers } = overall;
  const firstEpisode = options.firstEpisode ?? graph.firstFreshEpisode(seed);

  const run = async (seated: Seated, episodesBefore: number) => {
    const onProgress = ({ done }: Progress) =>
      overall.report({ done: episodesBefore + done, total: 2 * count });
    const monitor = new Monitor({ onProgress, signal, workers });
    const { returns, decisions } = await watch({ ...options, seed, firstEpisode }, seated, monitor);
    try {
      return { returns, ...graph.predict(decisions, options.fallback) };
    } finally {
      decisions.dispose();
    }
  };

  // The surrogate goes first, so that a graph that cannot play is refused at once.
  const surrogate = await run("surrogate", 0);
  const original = await run("original", count);
  return {
    ...call((engine) => engine.compareReturns(original.returns, surrogate.returns)),
    unseen: surrogate.unseen,
    agreement: original.agreement,
    logLoss: original.logLoss,
    entropy: graph.entropy,
    seed,
  };
}

type Seated = "original" | "surrogate";

type Watch<Options> = (
  options: Options,
  seated: Seated,
  monitor: Monitor,
) => Promise<{ returns: Float64Array; decisions: PolicyGraph }>;

const watchKitchen: Watch<EvaluateOptions> = async (options, seated, monitor) => {
  let job = describeWatchedRun(options, DEFAULT_EPISODES);
  const returnsOf = returnReader(options);
  const agent = seated === "surrogate" ? options.graph.surrogate(options) : undefined;
  try {
    if (agent) {
      const agents = options.agents.with(options.player ?? 0, agent);
      job = describeWatchedRun({ ...options, agents }, DEFAULT_EPISODES);
    }
    const outputs = await distribute(job, monitor);
    return { returns: returnsOf(outputs), decisions: PolicyGraph.fromOutputs(outputs) };
  } finally {
    agent?.dispose();
  }
};

const watchElsewhere: Watch<LiveEvaluateOptions<unknown>> = async (options, seated, monitor) => {
  const { watchLive } = await import("./live/run.js");
  const standIn = (actions: ActionList | undefined) =>
    options.graph.surrogate({ ...options, actions } as LiveSurrogateOptions<unknown>);
  const { returns, graph } = await watchLive(options, {
    defaultEpisodes: DEFAULT_EPISODES,
    monitor,
    like: options.graph.handle,
    standIn: seated === "surrogate" ? standIn : undefined,
  });
  return { returns, decisions: PolicyGraph.fromHandle(() => graph) };
};
