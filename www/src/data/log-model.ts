// Finds, among the visitor's own agents, the one that a log seems to be of.

import type { Agent, Episodes } from "policygraph";
import type { Use } from "../../../js/ui/disposable-stack.js";
import type { Replayer } from "../episodes/failure-question.js";
import { featuresOf, type LoggedEnv } from "../episodes/logged-env.js";
import { openAgent, openEnv } from "../kitchens/registry.js";
import type { OwnAgent } from "../storage/saved-items.js";

/** The steps on which agents are compared with the log. */
const SAMPLE = { episodes: 10, steps: 20 };

export interface LogModel extends Replayer {
  readonly saved: OwnAgent;
  /** The share of the sampled steps at which its likeliest action is the log's. */
  readonly agreement: number;
}

/** Of equally good ones, the last. */
export async function bestModel(
  candidates: readonly OwnAgent[],
  episodes: Episodes,
  env: LoggedEnv,
  use: Use,
): Promise<LogModel | null> {
  const shown = use(await openEnv(env.id));
  const decisions = evenly(episodes.length, SAMPLE.episodes).flatMap((index) => {
    const steps = episodes.steps(index).filter(({ action }) => action !== null);
    return evenly(steps.length, SAMPLE.steps).flatMap((step) => steps[step] ?? []);
  });
  const agreementOf = (agent: Agent) =>
    decisions.filter(({ observation, action }) => {
      const features = featuresOf(observation, env);
      const shares = features ? agent.probabilities(features) : [];
      return shares[Number(action)] === Math.max(...shares);
    }).length / (decisions.length || 1);
  let best: LogModel | null = null;
  for (const saved of candidates) {
    const agent = use(await openAgent(saved.name, shown));
    const agreement = agreementOf(agent);
    if (agreement >= (best?.agreement ?? 0)) best = { saved, agreement, shown, agents: [agent] };
  }
  return best;
}

function evenly(length: number, most: number): number[] {
  const count = Math.min(length, most);
  return Array.from({ length: count }, (_, at) => Math.floor((at * length) / count));
}
