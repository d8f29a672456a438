import * as check from "./check.js";
import { call, Owned } from "./engine.js";
import type { AgentHandle } from "./generated/policygraph.js";
import type { AgentSpec, KitchenSpec } from "./jobs/specs.js";
import type { Kitchen } from "./overcooked/kitchen.js";
import type { KitchenState, KitchenStateInput } from "./overcooked/state.js";
import { stateText } from "./overcooked/state-text.js";
import { seedOf } from "./seed.js";
import type { ActionInput } from "./vocabulary.js";

/** Your own agent. It is asked one episode at a time, on the calling thread. */
export interface CustomAgent {
  /** What a graph's `sources` call it. */
  readonly name?: string;
  act(observation: KitchenState, player: number): ActionInput | Promise<ActionInput>;
}

/** An agent that runs in the engine, from `loadAgent` or `graph.surrogate`. It can take any seat. */
export class Agent {
  readonly name: string;
  readonly #kitchen: KitchenSpec;
  readonly #spec: AgentSpec;
  readonly #handle: Owned<AgentHandle>;

  /** @internal */
  constructor(name: string, kitchen: KitchenSpec, spec: AgentSpec) {
    this.name = name;
    this.#kitchen = kitchen;
    this.#spec = spec;
    this.#handle = new Owned("agent", (engine) => new engine.AgentHandle(kitchen, spec));
  }

  /** The probability of each action, by index. */
  probabilities(observation: KitchenStateInput, player = 0): number[] {
    const state = stateText(observation);
    const seat = check.player(player);
    return Array.from(this.#handle.use((handle) => handle.policy(state, seat)));
  }

  /** Draws an action's index. With a `seed`, the same state always gives the same action. */
  act(observation: KitchenStateInput, player = 0, options: { seed?: number } = {}): number {
    const policy = Float32Array.from(this.probabilities(observation, player));
    const seed = seedOf(check.object("options", options).seed);
    return call((engine) => engine.sampleAction(policy, seed));
  }

  /** @internal */
  specFor(kitchen: Kitchen, what: string): AgentSpec {
    this.#handle.use(() => {});
    // Random and scripted cooks adapt to any kitchen.
    if (typeof this.#spec !== "string") kitchen.checkSame(this.#kitchen, what);
    return this.#spec;
  }

  dispose(): void {
    this.#handle.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
