import * as check from "../../base/check.js";
import { call, Owned } from "../../base/engine.js";
import { HANDLE, SPEC } from "../../base/internal.js";
import type { ActionOrPair } from "../../base/vocabulary.js";
import { decodeText } from "../../files/decode.js";
import type { KitchenHandle } from "../../generated/policygraph.js";
import { BuiltInEnv } from "../../run/environment.js";
import type { EnvSpec } from "../../run/specs.js";
import { plainJson, stateText } from "../../run/state-text.js";
import { Discretizer, type PredicateOptions } from "./discretizer.js";
import { envSpec, type KitchenSpec } from "./spec.js";
import type { KitchenState, KitchenStateInput } from "./state.js";

/** The bundled kitchens: the paper's five, then our own two. */
export const kitchenNames = Object.freeze([
  "cramped_room",
  "asymmetric_advantages",
  "coordination_ring",
  "forced_coordination",
  "counter_circuit",
  "serving_hatch",
  "tomato_bistro",
] as const);

/** Changes to a layout's rules. */
export interface KitchenOptions {
  /** Whether a full pot starts by itself. By default the layout decides: one of 2019 says yes. */
  readonly oldDynamics?: boolean | undefined;
  /** Steps in an episode. Default 400. */
  readonly horizon?: number | undefined;
  /** Layout keys to set or replace, such as `{ cook_time: 10 }`. */
  readonly overrides?: Readonly<Record<string, unknown>> | undefined;
}

/** What `kitchen.step` returns. */
export interface StepResult {
  /** What each player's delivery paid. Their sum is the step's score. */
  readonly rewards: number[];
  /** Each player's reward for progress towards a soup. */
  readonly shaped: number[];
  /** Whether the horizon is reached. */
  readonly truncated: boolean;
}

/** The Overcooked game in one kitchen. */
export class Kitchen extends BuiltInEnv<KitchenState> {
  /** The bundled name, or null for a layout of your own. */
  readonly name: string | null;
  /** The text of its `.layout` file. */
  readonly layout: string;
  /** The floor plan's rows, without the players' digits. */
  readonly grid: readonly string[];
  /** How many cooks it has. */
  readonly players: number;
  /** Steps in an episode. */
  readonly horizon: number;
  /** Whether a full pot starts by itself. */
  readonly oldDynamics: boolean;
  readonly #spec: KitchenSpec;
  readonly #handle: Owned<KitchenHandle>;

  /** From a bundled kitchen's name, or the text or bytes of a `.layout` file. */
  constructor(layout: string | BufferSource, options: KitchenOptions = {}) {
    super();
    const spec = kitchenSpec(layout, options);
    this.#spec = spec;
    this.#handle = new Owned("kitchen", (engine) => new engine.KitchenHandle(spec));
    const facts = this.#handle.use((handle) => handle.facts());
    this.name = spec.name;
    this.layout = spec.layout;
    this.grid = Object.freeze(facts.grid);
    this.players = facts.players;
    this.horizon = facts.horizon;
    this.oldDynamics = facts.oldDynamics;
  }

  /** A copy of the current state. */
  get state(): KitchenState {
    return this.#handle.use((handle) => handle.state());
  }

  /** Goes back to the start, or to `state`, and returns the new state. */
  reset(options: { state?: KitchenStateInput | undefined } = {}): KitchenState {
    const { state } = check.object("options", options);
    if ("players" in options) {
      throw check.invalid("options", options, "{ state }, not the state itself");
    }
    const text = state === undefined ? undefined : stateText(state);
    this.#handle.use((handle) => handle.reset(text));
    return this.state;
  }

  /** Applies one action for each player: a name, an index, or a step such as `[0, -1]`. */
  step(actions: readonly ActionOrPair[]): StepResult {
    const names = check.jointAction("actions", actions);
    return this.#handle.use((handle) => handle.step(names));
  }

  /** A discretizer for a set, `"D11"` to `"D14"`, or for names such as `["held", "pot_state"]`. */
  predicates(
    names: string | readonly string[] = "D14",
    options: PredicateOptions = {},
  ): Discretizer {
    return new Discretizer(this[SPEC], names, options);
  }

  /** Frees its wasm memory at once, which the garbage collector otherwise does later. */
  dispose(): void {
    this.#handle.dispose();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  get [HANDLE](): Owned<KitchenHandle> {
    return this.#handle;
  }

  /** @internal */
  get [SPEC](): EnvSpec {
    return this.#handle.use(() => envSpec(this.#spec));
  }
}

/** @internal */
export function checkKitchen(name: string, value: unknown): Kitchen {
  return check.instance(name, value, Kitchen, "a Kitchen");
}

/** @internal The bundled kitchen with the same floor plan. */
export function bundledTwin(kitchen: Kitchen): { name: string; oldDynamics: boolean } | null {
  return kitchen[HANDLE].use((handle) => handle.bundledTwin());
}

/** @internal */
export function startState(kitchen: Kitchen): KitchenState {
  return kitchen[HANDLE].use((handle) => handle.startState());
}

/** @internal */
export function kitchenSpec(layout: string | BufferSource, options: KitchenOptions): KitchenSpec {
  const expected = "a kitchen's name, or the text or bytes of a .layout file";
  const source =
    typeof layout === "string"
      ? layout
      : decodeText("layout", check.bytes("layout", layout, expected));
  const { overrides = {} } = check.object("options", options);
  const spec: KitchenSpec = {
    ...call((engine) => engine.kitchenSpec(source, options)),
    overrides: JSON.parse(plainJson("overrides", check.object("overrides", overrides))),
  };
  return impliesOldDynamics(spec) ? { ...spec, oldDynamics: true } : spec;
}

/** @internal Whether it is a layout of 2019 for which nobody has chosen a cooking rule. */
export function impliesOldDynamics(spec: KitchenSpec): boolean {
  return call((engine) => engine.impliesOldDynamics(spec));
}
