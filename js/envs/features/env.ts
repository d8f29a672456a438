import * as check from "../../base/check.js";
import { Owned } from "../../base/engine.js";
import { PolicyGraphError, wrap } from "../../base/errors.js";
import { init } from "../../base/init.js";
import { FEATURES, HANDLE, SPEC } from "../../base/internal.js";
import type { Action, ActionInput, Vocabulary } from "../../base/vocabulary.js";
import type { WasmSource } from "../../base/wasm-source.js";
import type { EpisodeHandle } from "../../generated/policygraph-envs.js";
import { BuiltInEnv, type FeatureSupport } from "../../run/environment.js";
import type { SurveyRun } from "../../run/options.js";
import type { EnvSpec } from "../../run/specs.js";
import { stateText } from "../../run/state-text.js";
import { callEnvs } from "./bindings.js";
import { type Cuts, cutsOf, FeatureDiscretizer } from "./discretizer.js";
import { loadEnvs } from "./load.js";
import { surveyOf } from "./survey.js";
import {
  type EnvId,
  envIds,
  type FeatureState,
  type FeatureStateInput,
  type Features,
} from "./types.js";

/** One number of an observation. */
export interface Feature {
  readonly name: string;
  /** In plain words. */
  readonly title: string;
  /** What 1 stands for, such as `rad` or `5 m/s`. Null for a flag, which is 0 or 1. */
  readonly unit: string | null;
}

/** What `env.reset` takes. */
export interface ResetOptions {
  /** Gives the start and the luck of the first episode that `play` has for this seed. */
  readonly seed?: number | undefined;
  /** In place of a random start. */
  readonly state?: FeatureStateInput | undefined;
}

/** What `makeEnv` takes. */
export interface MakeEnvOptions {
  /** Where `policygraph-envs.wasm` is, if it cannot be found beside the package. */
  readonly wasm?: WasmSource | undefined;
}

type Info = Record<string, never>;

/** CartPole, MountainCar or LunarLander, as in Gymnasium. It comes from `makeEnv`. */
export class FeatureEnv extends BuiltInEnv<Features> {
  /** Its name in Gymnasium. */
  readonly id: EnvId;
  /** How many agents act in it. */
  readonly players = 1;
  /** In the order of Gymnasium's observation. */
  readonly features: readonly Feature[];
  /** Each is named by its index. */
  readonly actions: readonly Action[];
  /** The step that truncates an episode. */
  readonly horizon: number;
  /** How fast it runs in real time. */
  readonly stepsPerSecond: number;
  /** How many steps `train` learns from by default. */
  readonly trainingSteps: number;
  readonly #handle: Owned<EpisodeHandle>;

  /** @internal */
  constructor(id: EnvId, create: () => EpisodeHandle) {
    super();
    this.id = id;
    this.#handle = new Owned("environment", create);
    const facts = this.#handle.use((handle) => handle.facts());
    this.features = facts.features;
    this.actions = facts.actions;
    this.horizon = facts.horizon;
    this.stepsPerSecond = facts.stepsPerSecond;
    this.trainingSteps = facts.trainingSteps;
  }

  /** A copy of the current state, which may be edited and given to `reset`. */
  get state(): FeatureState {
    return this.#handle.use((handle) => handle.state());
  }

  /** Begins an episode. */
  reset(options: ResetOptions = {}): [observation: Features, info: Info] {
    const { state } = check.object("options", options);
    if (Array.isArray(options) || this.features.some(({ name }) => name in options)) {
      throw check.invalid("options", options, "{ state }, not the state itself");
    }
    if (Object(options).options?.state !== undefined) {
      throw check.invalid("options.options", Object(options).options, "{ state } at the top");
    }
    const text = state === undefined ? undefined : stateText(state);
    this.#handle.use((handle) => handle.reset(options, text));
    return [this.#observation(), {}];
  }

  /** Applies an action, by its index. Steps after the end of an episode mean nothing. */
  step(
    action: ActionInput,
  ): [observation: Features, reward: number, terminated: boolean, truncated: boolean, info: Info] {
    const name = check.action("action", action);
    const [reward = 0, terminated, truncated] = this.#handle.use((handle) => handle.step(name));
    return [this.#observation(), reward, terminated === 1, truncated === 1, {}];
  }

  /** Another environment at the same point of the same episode, with the same luck to come. */
  clone(): FeatureEnv {
    return new FeatureEnv(this.id, () => this.#handle.use((handle) => handle.copy()));
  }

  /** A discretizer with cuts of your own: `{ vy: [-0.3, 0], left_leg: null }`. */
  predicates(cuts: Cuts): FeatureDiscretizer {
    return new FeatureDiscretizer(this[SPEC], cuts);
  }

  /** Frees its wasm memory at once, which the garbage collector otherwise does later. */
  dispose(): void {
    this.#handle.dispose();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #observation(): Features {
    const values = this.#handle.use((handle) => handle.observation());
    return this.#byFeature((_, index) => values[index] as number);
  }

  #byFeature<T>(read: (name: string, index: number) => T): Record<string, T> {
    return Object.fromEntries(this.features.map(({ name }, index) => [name, read(name, index)]));
  }

  async #suggest(run: SurveyRun): Promise<FeatureDiscretizer> {
    const { cuts } = await surveyOf(run);
    return this.predicates(this.#byFeature((_, index) => cuts[index] ?? null));
  }

  #discretizerOf(vocabulary: Vocabulary): FeatureDiscretizer {
    try {
      return this.predicates(cutsOf(vocabulary));
    } catch (cause) {
      if (cause instanceof PolicyGraphError && cause.code === "disposed") throw cause;
      const problem = `the graph's variables are not cuts of ${this.id}'s features, so pass a discretizer`;
      throw wrap("mismatch", problem, cause);
    }
  }

  /** @internal */
  override get [FEATURES](): FeatureSupport<FeatureDiscretizer> {
    return {
      observe: (state) => this.#byFeature((name) => Object(state)[name]),
      suggest: (run) => this.#suggest(run),
      discretizerOf: (vocabulary) => this.#discretizerOf(vocabulary),
    };
  }

  /** @internal */
  get [HANDLE](): Owned<EpisodeHandle> {
    return this.#handle;
  }

  /** @internal */
  get [SPEC](): EnvSpec {
    return this.#handle.use(() => ({ id: this.id, options: null }));
  }
}

/** Loads what these environments need, the first time, and makes one at a random start. */
export async function makeEnv(id: EnvId, options: MakeEnvOptions = {}): Promise<FeatureEnv> {
  if (!envIds.includes(id)) throw check.unknownName("the environment", id, envIds);
  await Promise.all([init(), loadEnvs(check.object("options", options).wasm)]);
  return new FeatureEnv(id, () => callEnvs((envs) => new envs.EpisodeHandle(id)));
}

/** @internal */
export function checkFeatureEnv(name: string, value: unknown): FeatureEnv {
  return check.instance(name, value, FeatureEnv, "an environment from makeEnv");
}
