// What every built-in environment gives the long calls. A folder in js/envs/ extends these classes.

import * as check from "../base/check.js";
import { FEATURES, SPEC } from "../base/internal.js";
import type { Vocabulary } from "../base/vocabulary.js";
import { columnsOf } from "./columns.js";
import type { SurveyRun } from "./options.js";
import { callFor } from "./runtime.js";
import type { DiscretizerSpec, EnvSpec } from "./specs.js";

/** An environment whose rules run in wasm. `Observation` is what your code sees of it. */
export abstract class BuiltInEnv<Observation = unknown> {
  /** It only carries the type. */
  declare protected readonly observation?: Observation;
  /** How many agents act in it. */
  abstract readonly players: number;
  /** The step that truncates an episode. */
  abstract readonly horizon: number;
  /** @internal */
  abstract get [SPEC](): EnvSpec;

  /** @internal */
  get [FEATURES](): FeatureSupport | undefined {
    return undefined;
  }
}

/** @internal What an environment of named numbers adds to the long calls. */
export interface FeatureSupport<Discretizer = BuiltInDiscretizer> {
  /** The part of a state that the user's functions see. */
  observe(state: unknown): unknown;
  suggest(run: SurveyRun): Promise<Discretizer>;
  /** By the cuts that a graph saved. */
  discretizerOf(vocabulary: Vocabulary): Discretizer;
}

/** A discretizer that runs in the engine. `Input` is a state, as your code may give it. */
export abstract class BuiltInDiscretizer<Input = unknown> {
  /** It only carries the type. */
  declare protected readonly input?: Input;
  /** @internal */
  abstract get [SPEC](): DiscretizerSpec;
}

/** An episode that is saved together with its environment. */
export abstract class SavedGame {
  /** Versioned JSON. */
  abstract save(): string;
  /** Its name, if it has one. */
  abstract readonly id: string | null;
  /** @internal Its environment. */
  abstract get [SPEC](): EnvSpec;
}

/** @internal Refuses `what`, which was made for `other`, unless it suits `env`. */
export function checkSuits(env: BuiltInEnv, other: EnvSpec, what: string): void {
  callFor(env[SPEC], (it) => it.checkSuits(env[SPEC], other, what));
}

/** @internal */
export function featuresOf(env: unknown): FeatureSupport | undefined {
  return env instanceof BuiltInEnv ? env[FEATURES] : undefined;
}

/** @internal Learned or defined predicates, over an environment's columns. */
export class DerivedDiscretizer extends BuiltInDiscretizer {
  readonly #spec: DiscretizerSpec;

  /** Without a vocabulary it stands for the columns themselves. */
  constructor({ env, discretizer }: { env?: unknown; discretizer?: unknown }, of?: Vocabulary) {
    super();
    const base =
      discretizer == null && env instanceof BuiltInEnv
        ? { env: env[SPEC], options: null }
        : discretizerSpec(discretizer);
    this.#spec = { ...base, derived: of && JSON.stringify(of) };
  }

  get [SPEC](): DiscretizerSpec {
    return this.#spec;
  }
}

/**
 * @internal The options, with the discretizer that a graph saved. Your own function still comes
 * first: it gives the columns that the graph's predicates read.
 */
export function withDiscretizerOf<Options extends object>(
  vocabulary: Vocabulary,
  options: Options,
): Options {
  const { env, discretizer }: { env?: unknown; discretizer?: unknown } = options;
  if (!vocabulary.columns) {
    return { ...options, discretizer: discretizer ?? featuresOf(env)?.discretizerOf(vocabulary) };
  }
  const isLive =
    discretizer == null ? !(env instanceof BuiltInEnv) : typeof discretizer === "function";
  return {
    ...options,
    discretizer: isLive ? (discretizer ?? columnsOf) : new DerivedDiscretizer(options, vocabulary),
  };
}

/** @internal Checks the option `discretizer`. */
export function discretizerSpec(value: unknown): DiscretizerSpec {
  const expected = "the result of env.predicates";
  return check.instance("discretizer", value, BuiltInDiscretizer, expected)[SPEC];
}

/** @internal Checks the argument `games`. */
export function saveGames(games: readonly SavedGame[]): string[] {
  if (check.list("games", games, "an array of games").length === 0) {
    throw check.invalid("games.length", 0, "at least one game");
  }
  return Array.from(games, (game, index) =>
    check.instance(`games[${index}]`, game, SavedGame, "a Game").save(),
  );
}
