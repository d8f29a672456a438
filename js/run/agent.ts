import * as check from "../base/check.js";
import { call, Owned } from "../base/engine.js";
import { SPEC } from "../base/internal.js";
import { seedOf } from "../base/seed.js";
import type { ActionInput } from "../base/vocabulary.js";
import { checkSameKitchen, type Kitchen } from "../envs/overcooked/kitchen.js";
import type { Algorithm } from "../envs/overcooked/load-agent.js";
import type { KitchenState, KitchenStateInput } from "../envs/overcooked/state.js";
import { stateText } from "../envs/overcooked/state-text.js";
import type { AgentHandle } from "../generated/policygraph.js";
import { consult } from "./execute.js";
import type { Model, ModelFile } from "./onnx-model.js";
import type { AgentSpec, KitchenSpec } from "./specs.js";

/** Your own agent. It is asked one episode at a time, on the calling thread. */
export interface CustomAgent {
  /** What a graph's `sources` call it. */
  readonly name?: string;
  /** Returns an action's name or index. */
  act(observation: KitchenState, player: number): ActionInput | Promise<ActionInput>;
}

/** Where a trained agent came from. Its file records the same. */
export interface AgentInfo {
  readonly algorithm: Algorithm;
  /** The kitchen's name, if it had one. */
  readonly kitchen: string | null;
  readonly grid: readonly string[];
  readonly oldDynamics: boolean;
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
export class Agent {
  /** What a graph's `sources` call it. */
  readonly name: string;
  /** Null unless it is a trained agent of ours. */
  readonly info: AgentInfo | null;
  readonly #kitchen: KitchenSpec;
  readonly #spec: AgentSpec;
  #handle: Owned<AgentHandle>;
  #model: Model | undefined;

  /** @internal A trained agent needs no name. */
  constructor(kitchen: KitchenSpec, spec: AgentSpec, name?: string, model?: Model) {
    this.#kitchen = kitchen;
    this.#spec = spec;
    this.#model = model;
    this.#handle = this.#open();
    const saved = weightsIn(spec);
    this.info = saved ? call((engine) => engine.agentInfo(saved)) : null;
    this.name = name ?? String(this.info?.algorithm);
  }

  /** The probability of each action, by index. */
  probabilities(observation: KitchenStateInput, player = 0): number[] {
    const [state, seat] = [stateText(observation), check.player(player)];
    const ask = () => this.#handle.use((handle) => handle.policy(state, seat));
    const known = ask();
    if (known) return Array.from(known);
    this.#consultModel();
    return Array.from(ask() ?? []);
  }

  /** Draws an action's index. With a `seed`, the same state always gives the same action. */
  act(observation: KitchenStateInput, player = 0, options: { seed?: number } = {}): number {
    const policy = Float32Array.from(this.probabilities(observation, player));
    const seed = seedOf(check.object("options", options).seed);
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
    return new Owned("agent", (engine) => new engine.AgentHandle(this.#kitchen, this.#spec));
  }

  #consultModel(): void {
    const outside = new Owned("seat", () => this.#handle.use((handle) => handle.outside()));
    try {
      consult(this.#model, this.#spec, outside);
    } catch (error) {
      // The question that the model failed at would be put again with every later one.
      this.#handle.dispose();
      this.#handle = this.#open();
      throw error;
    } finally {
      outside.dispose();
    }
  }

  /** @internal */
  get [SPEC](): Seated & { kitchen: KitchenSpec } {
    return this.#handle.use(() => ({
      kitchen: this.#kitchen,
      spec: this.#spec,
      model: this.#model?.file,
    }));
  }
}

/** @internal All that a job needs of an agent. */
export interface Seated {
  readonly spec: AgentSpec;
  readonly model: ModelFile | undefined;
}

/** @internal */
export function seatIn(env: Kitchen, agent: Agent, name: string): Seated {
  const { kitchen, spec, model } = agent[SPEC];
  // Random and scripted cooks adapt to any kitchen, and a trained agent's file names its own.
  if (typeof spec === "object" && !weightsIn(spec)) checkSameKitchen(env, kitchen, name);
  return { spec, model };
}

function weightsIn(spec: AgentSpec): Uint8Array | undefined {
  return typeof spec === "object" && "trained" in spec ? spec.trained : undefined;
}
