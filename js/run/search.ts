// Drives a search for counterfactuals, in slices on the calling thread.

import * as check from "../base/check.js";
import { Owned } from "../base/engine.js";
import { type Monitor, SLICE_MS } from "../base/monitor.js";
import type { CounterfactualHandle } from "../generated/policygraph.js";
import { Agent, type Seat } from "./agent.js";
import { consult, openModel } from "./consult.js";
import type { Model } from "./onnx-model.js";

const TESTABLE =
  "one from loadAgent, train, loadOnnxAgent or graph.surrogate. The test compares the " +
  "probabilities of actions, which an act method of your own does not give: fit a graph of that " +
  "agent, then ask graph.whyNot or test the graph's surrogate";

/** What `testWhyNot` returns. */
export interface TestedAnswer<Alternative> {
  /** Tells it from the answer of `graph.whyNot`, which is read from counts. */
  readonly tested: true;
  /** `already` if the action is the most probable as things are; `none` if no edits made it so. */
  readonly verdict: "already" | "found" | "none";
  readonly action: string;
  /** The agent's most probable action as things are. */
  readonly usual: string;
  /** The agent's own, as things are: of the action, and of each action by index. */
  readonly probability: number;
  readonly probabilities: readonly number[];
  /** Those with the fewest edits, the best first. No two change the same things. */
  readonly alternatives: readonly Alternative[];
  /** How many edited states the agent was asked about. */
  readonly trials: number;
  /** False if `maxTrials` left sets of edits untried that might have been a smaller answer. */
  readonly exhaustive: boolean;
  readonly text: string;
}

/** @internal Checks the option `agent`. */
export function testableAgent(value: unknown): Agent {
  return check.instance("agent", value, Agent, TESTABLE);
}

/** @internal Disposes of `search`. */
export async function runSearch<Alternative>(
  search: Owned<CounterfactualHandle>,
  { spec, model: file }: Seat,
  monitor: Monitor,
): Promise<TestedAnswer<Alternative>> {
  const total = search.use((handle) => handle.rounds);
  const queue = new Owned("queue", () => search.use((handle) => handle.queue()));
  let model: Model | undefined;
  try {
    model = file && (await openModel(file));
    while (!search.use((handle) => handle.advance(SLICE_MS))) {
      consult(model, spec, queue);
      await monitor.yieldIfDue(() => ({
        done: search.use((handle) => handle.roundsDone()),
        total,
      }));
    }
    monitor.report({ done: total, total });
    return { tested: true, ...search.use((handle) => handle.answer()) };
  } finally {
    for (const owned of [search, queue, model]) owned?.dispose();
  }
}
