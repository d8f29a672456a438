import type { Agent } from "policygraph";
import { type Frame, Game, type Kitchen } from "policygraph/overcooked";
import type { Use } from "../../../js/ui/disposable-stack.js";
import { ShownKitchen } from "../../../js/ui/shown-kitchen.js";
import { openAgent, openKitchen, playerIn } from "../kitchens/registry.js";
import { STAY } from "./actions.js";
import { gameId } from "./game-file.js";
import type { PlaySettings } from "./settings.js";

/** Queued key presses: enough to turn and interact, too few for the cook to lag behind. */
const LONGEST_QUEUE = 2;
/** More than a game has decisions, so that no two seeds share a draw. */
const DRAWS_PER_SEED = 10_000;

/** A game between the visitor and an agent, which takes every other seat. */
export class LiveGame {
  readonly frames: Frame[];
  running = false;
  /** In milliseconds, or null to wait for the visitor. It applies from the next `resume`. */
  stepDuration: number | null = null;
  readonly #kitchen: Kitchen;
  readonly #partner: Agent;
  readonly #settings: PlaySettings;
  readonly #onChange: () => void;
  #queue: number[] = [];
  #timer: ReturnType<typeof setInterval> | undefined;

  static async open(settings: PlaySettings, use: Use, onChange: () => void): Promise<LiveGame> {
    const kitchen = use(openKitchen(settings.kitchen, { horizon: settings.steps }));
    const partner = use(await openAgent(settings.partner, new ShownKitchen(kitchen)));
    return new LiveGame(kitchen, partner, settings, onChange);
  }

  private constructor(
    kitchen: Kitchen,
    partner: Agent,
    settings: PlaySettings,
    onChange: () => void,
  ) {
    this.#kitchen = kitchen;
    this.#partner = partner;
    this.#settings = settings;
    this.#onChange = onChange;
    this.frames = [{ state: kitchen.state, actions: null, score: 0 }];
  }

  get step(): number {
    return this.frames.length - 1;
  }

  get over(): boolean {
    return this.step >= this.#kitchen.horizon;
  }

  resume(): void {
    if (this.running || this.over) return;
    this.running = true;
    if (this.stepDuration !== null) {
      this.#timer = setInterval(
        () => this.#advance(this.#queue.shift() ?? STAY),
        this.stepDuration,
      );
    }
    this.#onChange();
  }

  pause(): void {
    if (!this.running) return;
    clearInterval(this.#timer);
    this.running = false;
    this.#queue = [];
    this.#onChange();
  }

  /** A held key repeats faster than the game steps, so it only fills an empty queue. */
  press(action: number, held = false): void {
    this.resume();
    if (!this.running) return;
    if (this.stepDuration === null) this.#advance(action);
    else if (this.#queue.length < (held ? 1 : LONGEST_QUEUE)) this.#queue.push(action);
  }

  /** The game so far; null before its first step. */
  record(): Game | null {
    const actions = this.frames.flatMap((frame) => (frame.actions ? [frame.actions] : []));
    if (actions.length === 0) return null;
    return Game.fromActions({ env: this.#kitchen, actions, id: gameId(this.#settings) });
  }

  #advance(own: number): void {
    const { step, frames } = this;
    const { seed, seat } = this.#settings;
    const { state, score } = frames[step] as Frame;
    const { players } = this.#kitchen;
    const actions = state.players.map((_, player) => {
      if (player === playerIn(seat)) return own;
      const draw = seed * DRAWS_PER_SEED + step * players + player;
      return this.#partner.act(state, player, { seed: draw });
    });
    const reward = this.#kitchen.step(actions).rewards.reduce((sum, each) => sum + each);
    frames[step] = { state, actions, score };
    frames.push({ state: this.#kitchen.state, actions: null, score: score + reward });
    if (this.over) this.pause();
    else this.#onChange();
  }
}
