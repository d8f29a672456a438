import { callUser } from "../../base/callbacks.js";
import * as check from "../../base/check.js";
import { call, Owned } from "../../base/engine.js";
import { seedOf } from "../../base/seed.js";
import type { Action, ActionInput } from "../../base/vocabulary.js";
import type { GraphHandle, NamedSurrogateHandle } from "../../generated/policygraph.js";
import type { SurrogateRules } from "../specs.js";
import type { DiscretizerFunction, LiveSurrogateOptions, Turn } from "./types.js";
import { checkMask, describedTerms, maskOf, offeredActions } from "./values.js";

/**
 * An agent that plays by a graph, through a discretizer of your own. It takes only legal actions.
 * Its methods return a promise only if the discretizer does.
 */
export class LiveSurrogate<Observation> {
  /** What a graph's `sources` call it. */
  readonly name: string;
  readonly #discretizer: DiscretizerFunction<Observation>;
  readonly #handle: Owned<NamedSurrogateHandle>;
  readonly #seed: number;
  #draws = 0;

  /** @internal */
  constructor(
    graph: Owned<GraphHandle>,
    options: LiveSurrogateOptions<Observation>,
    rules: SurrogateRules,
  ) {
    const offered = JSON.stringify(offeredActions(options.actions));
    this.name = `${rules.strategy} surrogate`;
    this.#discretizer = options.discretizer;
    this.#seed = seedOf(options);
    this.#handle = new Owned("surrogate", (engine) =>
      graph.use((handle) => new engine.NamedSurrogateHandle(handle, offered, rules)),
    );
  }

  /** The probability of each action, by name. */
  probabilities(
    observation: Observation,
    player = 0,
    turn: Partial<Turn> = {},
  ): Record<string, number> | Promise<Record<string, number>> {
    return this.#consult(observation, player, turn, (handle, state, mask) => {
      const policy = handle.policy(state, mask);
      const actions: Action[] = handle.actions();
      return Object.fromEntries(actions.map(({ name }, index) => [name, policy[index] ?? 0]));
    });
  }

  /** Draws an action, as the environment takes it: its number, or its name if it has none. */
  act(
    observation: Observation,
    player = 0,
    turn: Partial<Turn> = {},
  ): ActionInput | Promise<ActionInput> {
    const draw = this.#draw(check.object("turn", turn));
    return this.#consult(observation, player, turn, (handle, state, mask) =>
      handle.choose(state, mask, draw),
    );
  }

  /** Frees its wasm memory at once, which the garbage collector otherwise does later. */
  dispose(): void {
    this.#handle.dispose();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #consult<Answer>(
    observation: Observation,
    player: number,
    turn: Partial<Turn>,
    ask: (handle: NamedSurrogateHandle, state: unknown, mask: Uint8Array | undefined) => Answer,
  ): Answer | Promise<Answer> {
    check.integer("player", player, 0, Number.MAX_SAFE_INTEGER);
    const mask = checkMask(check.object("turn", turn).mask) ?? maskOf(observation, turn.info);
    const answer = (state: unknown) =>
      this.#handle.use((handle) => ask(handle, describedTerms(state), mask));
    const state = callUser("the discretizer threw", () => this.#discretizer(observation, player));
    return state instanceof Promise ? state.then(answer) : answer(state);
  }

  /** A number from 0 up to 1. */
  #draw(turn: Partial<Turn>): number {
    if (turn.random === undefined)
      return call((engine) => engine.drawAt(this.#seed, 0, 0, this.#draws++));
    const draw = callUser("turn.random threw", () => turn.random?.());
    if (typeof draw === "number" && draw >= 0 && draw < 1) return draw;
    throw check.invalid("the result of turn.random", draw, "a number from 0 up to 1");
  }
}
