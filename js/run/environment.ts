// What every built-in environment gives the long calls. A folder in js/envs/ extends these classes.

import * as check from "../base/check.js";
import { call } from "../base/engine.js";
import { SPEC } from "../base/internal.js";
import type { DiscretizerSpec, EnvSpec } from "./specs.js";

/** An environment whose rules run in the engine. `Observation` is its state, as your code gets it. */
export abstract class BuiltInEnv<Observation = unknown> {
  /** It only carries the type. */
  declare protected readonly observation?: Observation;
  /** How many agents act in it. */
  abstract readonly players: number;
  /** @internal */
  abstract get [SPEC](): EnvSpec;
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
}

/** @internal Refuses `what`, which was made for `other`, unless it suits `env`. */
export function checkSuits(env: BuiltInEnv, other: EnvSpec, what: string): void {
  call((engine) => engine.checkSuits(env[SPEC], other, what));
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
