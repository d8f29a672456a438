// What `testWhyNot` has in common for all environments.

import * as check from "../base/check.js";
import { Agent } from "./agent.js";

const TESTABLE =
  "one from loadAgent, train, loadOnnxAgent or graph.surrogate. The test compares the " +
  "probabilities of actions, which an act method of your own does not give: fit a graph of that " +
  "agent, then ask graph.whyNot or test the graph's surrogate";

/** An edited state in which the action is the agent's most probable one. */
export interface TestedAlternative<Edit, State> {
  readonly edits: readonly Edit[];
  readonly state: State;
  /** The agent's own, there: of the action, and of each action by index. */
  readonly probability: number;
  readonly probabilities: readonly number[];
  /** False if it is outside the agent's experience: no state of the episodes played is like it. */
  readonly familiar: boolean;
  readonly text: string;
}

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
  /** The best first. None changes all the things that a better one does. */
  readonly alternatives: readonly Alternative[];
  /** How many edited states the agent was asked about. */
  readonly trials: number;
  /** False if `maxTrials` left sets of edits untried that might have been a better answer. */
  readonly exhaustive: boolean;
  readonly text: string;
}

/** @internal Checks the option `agent`. */
export function testableAgent(value: unknown): Agent {
  return check.instance("agent", value, Agent, TESTABLE);
}
