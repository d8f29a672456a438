import { call, Owned } from "../base/engine.js";
import { loaded } from "../base/errors.js";
import { HANDLE } from "../base/internal.js";
import { Monitor, type Progress } from "../base/monitor.js";
import { describeWatchedRun } from "../run/describe.js";
import { distribute, mergedCounts } from "../run/distribute.js";
import type {
  ActionList,
  KitchenWatchOptions,
  LiveSurrogateOptions,
  LiveWatchOptions,
} from "../run/live/types.js";
import { episodesOf, isLive, type WatchOptions } from "../run/options.js";
import type { JobOutput } from "../run/specs.js";
import { checkGraph, fallbackOf, type PolicyGraph } from "./graph.js";
import type { Entropy, SurrogateOptions } from "./graph-types.js";
import { type PlayOptions, type Returns, returnReader } from "./play.js";

const DEFAULT_EPISODES = 200;

/** What `evaluate` takes for a kitchen and its built-in predicates. */
export interface EvaluateOptions extends WatchOptions, PlayOptions, SurrogateOptions {
  readonly graph: PolicyGraph;
}

/** What `evaluate` takes with an environment or a discretizer of your own. */
export type LiveEvaluateOptions<Observation> = Pick<
  EvaluateOptions,
  "graph" | "strategy" | "fallback"
> &
  (LiveWatchOptions<Observation> | (KitchenWatchOptions & PlayOptions));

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
export async function evaluate<Observation>(
  options: EvaluateOptions | LiveEvaluateOptions<Observation>,
): Promise<Fidelity> {
  const watch = (isLive(options) ? watchElsewhere : watchKitchen) as Watch<typeof options>;
  const { seed, count } = episodesOf(options, DEFAULT_EPISODES);
  const graph = checkGraph("graph", options.graph);
  const overall = new Monitor(options);
  const { signal, workers } = overall;
  const firstEpisode =
    options.firstEpisode ?? graph[HANDLE].use((handle) => handle.firstFreshEpisode(seed));

  const run = async (seated: Seated, episodesBefore: number) => {
    const onProgress = ({ done }: Progress) =>
      overall.report({ done: episodesBefore + done, total: 2 * count });
    const monitor = new Monitor({ onProgress, signal, workers });
    return watch({ ...options, seed, firstEpisode }, seated, monitor);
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
) => Promise<Prediction & { returns: Float64Array }>;

/** @internal */
export type Prediction = Pick<Fidelity, "agreement" | "logLoss" | "unseen">;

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
    return { returns: returnsOf(outputs), ...predict(options, outputs) };
  } finally {
    agent?.dispose();
  }
};

function predict({ graph, fallback }: EvaluateOptions, outputs: readonly JobOutput[]): Prediction {
  const fresh = new Owned("count", () => mergedCounts(outputs));
  try {
    return graph[HANDLE].use((ours) => fresh.use((it) => ours.predict(it, fallbackOf(fallback))));
  } finally {
    fresh.dispose();
  }
}

const watchElsewhere: Watch<LiveEvaluateOptions<unknown>> = async (options, seated, monitor) => {
  const { judgeLive } = await loaded("the live runner", import("../run/live/watch.js"));
  const standIn = (actions: ActionList | undefined) =>
    options.graph.surrogate({ ...options, actions } as LiveSurrogateOptions<unknown>);
  const plan = {
    defaultEpisodes: DEFAULT_EPISODES,
    monitor,
    standIn: seated === "surrogate" ? standIn : undefined,
  };
  const predictor = { graph: options.graph[HANDLE], fallback: fallbackOf(options.fallback) };
  const { returns, result } = await judgeLive(options, plan, predictor);
  return { returns, ...result };
};
