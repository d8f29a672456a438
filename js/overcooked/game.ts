import * as check from "../check.js";
import { call } from "../engine.js";
import type { GameFacts } from "../jobs/specs.js";
import type { KitchenState } from "./state.js";

/** One moment of a replay. */
export interface Frame {
  readonly state: KitchenState;
  /** What each player did in this state; null in the last. */
  readonly actions: readonly number[] | null;
  /** The score before those actions. */
  readonly score: number;
}

/** A recorded game: its kitchen, its start and every action. */
export class Game {
  readonly id: string | null;
  /** `train` or `test` for a human game. */
  readonly split: string | null;
  readonly steps: number;
  readonly score: number;
  readonly #text: string;

  /** @internal */
  constructor(facts: GameFacts) {
    this.id = facts.id;
    this.split = facts.split;
    this.steps = facts.steps;
    this.score = facts.score;
    this.#text = facts.text;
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

  /** The start, and the state after each step. */
  replay(): Frame[] {
    return call((engine) => engine.replayGame(this.#text));
  }
}
