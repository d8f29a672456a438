import * as check from "./check.js";
import { call, Owned } from "./engine.js";
import type { AgentHandle } from "./generated/policygraph.js";
import { consult } from "./jobs/execute.js";
import type { AgentSpec, KitchenSpec } from "./jobs/specs.js";
import type { Model, ModelFile } from "./onnx/runtime.js";
import type { Kitchen } from "./overcooked/kitchen.js";
import type { Algorithm } from "./overcooked/load-agent.js";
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

/** Where a trained agent came from. Its file records the same. */
export interface AgentInfo {
  readonly algorithm: Algorithm;
  /** The kitchen's name, if it had one. */
  readonly kitchen: string | null;
  readonly grid: readonly string[];
  readonly oldDynamics: boolean;
  readonly observation: string;
  readonly observationVersion: number;
  readonly seed: number;
  readonly steps: number;
  /** The command that remakes a bundled agent. */
  readonly command: string | null;
}

/** An agent that the package loaded, trained or made from a graph. It can take any seat. */
export class Agent {
  readonly name: string;
  /** Null unless it is a trained agent of ours. */
  readonly info: AgentInfo | null;
  readonly #kitchen: KitchenSpec;
  readonly #spec: AgentSpec;
  readonly #handle: Owned<AgentHandle>;
  #model: Model | undefined;

  /** @internal */
  constructor(name: string | undefined, kitchen: KitchenSpec, spec: AgentSpec, model?: Model) {
    this.#kitchen = kitchen;
    this.#spec = spec;
    this.#model = model;
    this.#handle = new Owned("agent", (engine) => new engine.AgentHandle(kitchen, spec));
    const saved = this.#saved;
    this.info = saved ? call((engine) => engine.agentInfo(saved)) : null;
    this.name = name ?? String(this.info?.algorithm);
  }

  /** @internal */
  static trained(saved: Uint8Array, kitchen: KitchenSpec): Agent {
    return new Agent(undefined, kitchen, { trained: saved });
  }

  /** The probability of each action, by index. */
  probabilities(observation: KitchenStateInput, player = 0): number[] {
    const [state, seat] = [stateText(observation), check.player(player)];
    return this.#handle.use((handle) => {
      const known = handle.policy(state, seat);
      if (known || !this.#model) return Array.from(known ?? []);
      const outside = handle.outside();
      try {
        consult(this.#model, this.#spec, outside);
      } finally {
        outside.free();
      }
      return Array.from(handle.policy(state, seat) ?? []);
    });
  }

  /** Draws an action's index. With a `seed`, the same state always gives the same action. */
  act(observation: KitchenStateInput, player = 0, options: { seed?: number } = {}): number {
    const policy = Float32Array.from(this.probabilities(observation, player));
    const seed = seedOf(check.object("options", options).seed);
    return call((engine) => engine.sampleAction(policy, seed));
  }

  /** A trained agent's safetensors file, which `loadAgent` opens. */
  save(): Uint8Array<ArrayBuffer> {
    const saved = this.#handle.use(() => this.#saved);
    if (saved) return saved.slice();
    throw check.invalid(
      "the agent",
      this.name,
      "a trained one, since no other has weights to save",
    );
  }

  get #saved(): Uint8Array | undefined {
    return typeof this.#spec === "object" && "trained" in this.#spec
      ? this.#spec.trained
      : undefined;
  }

  /** @internal */
  specFor(kitchen: Kitchen, what: string): AgentSpec {
    // Random and scripted cooks adapt to any kitchen, and a trained agent's file names its own.
    if (typeof this.#spec === "object" && !this.#saved) kitchen.checkSame(this.#kitchen, what);
    return this.#handle.use(() => this.#spec);
  }

  /** @internal */
  get modelFile(): ModelFile | undefined {
    return this.#model?.file;
  }

  dispose(): void {
    this.#handle.dispose();
    this.#model?.dispose();
    this.#model = undefined;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
