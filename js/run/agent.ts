import * as check from "../base/check.js";
import { call, Owned } from "../base/engine.js";
import { SPEC } from "../base/internal.js";
import { seedOf } from "../base/seed.js";
import type { AgentHandle } from "../generated/policygraph.js";
import { consult } from "./consult.js";
import { type BuiltInEnv, checkSuits } from "./environment.js";
import type { Model, ModelFile } from "./onnx-model.js";
import { callFor, ownFor } from "./runtime.js";
import type { AgentSpec, EnvSpec } from "./specs.js";
import { stateText } from "./state-text.js";

/** A way of training an agent. */
export type Algorithm = "ppo" | "gail" | "ppo-with-gail";

/** Where a trained agent came from. Its file records the same. */
export interface AgentInfo {
  readonly algorithm: Algorithm;
  /** The name of the encoding that its network reads. */
  readonly observation: string;
  readonly observationVersion: number;
  readonly seed: number;
  /** Steps of the game that it learnt from. */
  readonly steps: number;
  /** The command that remakes a bundled agent. */
  readonly command: string | null;
}

/** An agent that the package loaded, trained or made from a graph. It can take any seat. */
export class Agent<Input = unknown> {
  /** What a graph's `sources` call it. */
  readonly name: string;
  /** Null unless it is a trained agent of ours. */
  readonly info: AgentInfo | null;
  readonly #env: EnvSpec;
  readonly #spec: AgentSpec;
  #handle: Owned<AgentHandle>;
  #model: Model | undefined;

  /** @internal A trained agent needs no name. */
  constructor(env: EnvSpec, spec: AgentSpec, name?: string, model?: Model) {
    this.#env = env;
    this.#spec = spec;
    this.#model = model;
    this.#handle = this.#open();
    const saved = weightsIn(spec);
    this.info = saved ? callFor(env, (it) => it.agentInfo(saved, env.id)) : null;
    this.name = name ?? String(this.info?.algorithm);
  }

  /** The probability of each action, by index. */
  probabilities(observation: Input, player = 0): number[] {
    const [state, seat] = [stateText(observation), check.player(player)];
    const ask = () => this.#handle.use((handle) => handle.policy(state, seat));
    const known = ask();
    if (known) return Array.from(known);
    this.#consultModel();
    return Array.from(ask() ?? []);
  }

  /** Draws an action's index. With a `seed`, the same state always gives the same action. */
  act(observation: Input, player = 0, options: { seed?: number } = {}): number {
    const policy = Float32Array.from(this.probabilities(observation, player));
    const seed = seedOf(check.object("options", options));
    return call((engine) => engine.sampleAction(policy, seed));
  }

  /** A trained agent's safetensors file, which `loadAgent` opens. */
  save(): Uint8Array<ArrayBuffer> {
    const saved = weightsIn(this[SPEC].spec);
    if (saved) return saved.slice();
    throw check.invalid(
      "the agent",
      this.name,
      "a trained one, since no other has weights to save",
    );
  }

  /** Frees its wasm memory at once, which the garbage collector otherwise does later. */
  dispose(): void {
    this.#handle.dispose();
    this.#model?.dispose();
    this.#model = undefined;
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #open(): Owned<AgentHandle> {
    return ownFor(this.#env, "agent", (it) => new it.AgentHandle(this.#env, this.#spec));
  }

  #consultModel(): void {
    const queue = new Owned("queue", () => this.#handle.use((handle) => handle.queue()));
    try {
      consult(this.#model, this.#spec, queue);
    } catch (error) {
      // The observation that the model failed on would stay in the queue, and fail every later call.
      this.#handle.dispose();
      this.#handle = this.#open();
      throw error;
    } finally {
      queue.dispose();
    }
  }

  /** @internal */
  get [SPEC](): Seat & { env: EnvSpec } {
    return this.#handle.use(() => ({
      env: this.#env,
      spec: this.#spec,
      model: this.#model?.file,
    }));
  }
}

/** @internal All that a job needs of an agent. */
export interface Seat {
  readonly spec: AgentSpec;
  readonly model?: ModelFile | undefined;
}

/** @internal */
export function seatIn(env: BuiltInEnv, agent: Agent, name: string): Seat {
  const { env: own, spec, model } = agent[SPEC];
  // Random and scripted agents adapt to any rules, and a trained agent's file names its own.
  if (typeof spec === "object" && !weightsIn(spec)) checkSuits(env, own, name);
  return { spec, model };
}

function weightsIn(spec: AgentSpec): Uint8Array | undefined {
  return typeof spec === "object" && "trained" in spec ? spec.trained : undefined;
}
