import * as check from "../../base/check.js";
import { call } from "../../base/engine.js";
import { CREATE, SPEC } from "../../base/internal.js";
import type { ActionOrPair } from "../../base/vocabulary.js";
import { SavedGame } from "../../run/environment.js";
import { replay } from "../../run/replay.js";
import type { EnvSpec } from "../../run/specs.js";
import { stateText } from "../../run/state-text.js";
import {
  checkKitchen,
  impliesOldDynamics,
  Kitchen,
  kitchenNames,
  kitchenSpec,
  startState,
} from "./kitchen.js";
import { envSpec, type KitchenSpec } from "./spec.js";
import type { KitchenState, KitchenStateInput } from "./state.js";

/** One moment of a replay. */
export interface Frame {
  readonly state: KitchenState;
  /** What each player did in this state; null in the last. */
  readonly actions: readonly number[] | null;
  /** The score before those actions. */
  readonly score: number;
}

/** What `Game.fromActions` takes. */
export interface FromActionsOptions {
  readonly env: Kitchen;
  /** For each step, an action for each player. */
  readonly actions: readonly (readonly ActionOrPair[])[];
  /** By default, the kitchen's start. */
  readonly start?: KitchenStateInput | undefined;
  readonly id?: string | undefined;
}

/** All that JavaScript keeps of a game, so that a game holds no wasm memory. */
interface GameFacts extends Pick<Game, "id" | "split" | "steps" | "score"> {
  readonly text: string;
  readonly kitchen: KitchenSpec;
}

/** A recorded game: its kitchen, its start and every action. */
export class Game extends SavedGame {
  /** Its name, if it has one. */
  readonly id: string | null;
  /** `train` or `test` for a human game. */
  readonly split: string | null;
  /** How many steps it lasted. */
  readonly steps: number;
  /** The team's final score. */
  readonly score: number;
  readonly #text: string;
  readonly #kitchen: KitchenSpec;

  private constructor(facts: GameFacts) {
    super();
    this.id = facts.id;
    this.split = facts.split;
    this.steps = facts.steps;
    this.score = facts.score;
    this.#text = facts.text;
    this.#kitchen = facts.kitchen;
  }

  /** Makes a game of actions that were played elsewhere, such as at a keyboard. */
  static fromActions(options: FromActionsOptions): Game {
    const kitchen = checkKitchen("env", check.object("options", options).env);
    const start = stateText(options.start ?? startState(kitchen));
    const id = options.id === undefined ? undefined : check.text("id", options.id, "text");
    const steps = Array.from(
      check.list("actions", options.actions, "an array of steps"),
      (step, index) => check.jointAction(`actions[${index}]`, step),
    );
    return new Game(
      call((engine) => engine.gameFromActions(kitchen[SPEC].options, start, steps, id)),
    );
  }

  /** Opens what `save` wrote. */
  static load(text: string): Game {
    const saved = check.text("the saved game", text, "the text that game.save() returns");
    return new Game(call((engine) => engine.loadGame(saved)));
  }

  /** Versioned JSON, with the kitchen in it. */
  save(): string {
    return this.#text;
  }

  /** A new kitchen like the one that the game was played in. */
  kitchen(): Kitchen {
    const { name, layout, oldDynamics, horizon, overrides } = this.#kitchen;
    const options = {
      // Where a saved game states no rule a cook started the pot, even in a layout of 2019.
      oldDynamics: impliesOldDynamics(this.#kitchen) ? false : (oldDynamics ?? undefined),
      horizon: horizon ?? undefined,
      overrides,
    };
    const isBundled = kitchenNames.some(
      (known) => known === name && kitchenSpec(known, {}).layout === layout,
    );
    return new Kitchen(isBundled && name ? name : layout, options);
  }

  /** The start, and the state after each step. */
  replay(): Frame[] {
    return Array.from(this.frames());
  }

  /** The same one at a time, so that a long game need not be held whole, and can be left at any step. */
  *frames(): Generator<Frame, void, undefined> {
    yield* replay<KitchenState>(this[SPEC], { game: this.#text });
  }

  /** @internal */
  get [SPEC](): EnvSpec {
    return envSpec(this.#kitchen);
  }

  /** @internal */
  static [CREATE](facts: unknown): Game {
    return new Game(facts as GameFacts);
  }
}
