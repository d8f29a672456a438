import * as check from "../../base/check.js";
import { call } from "../../base/engine.js";
import { PolicyGraphError } from "../../base/errors.js";
import { unlessAborted } from "../../base/monitor.js";
import type { Action, ActionInput, ActionOrPair } from "../../base/vocabulary.js";
import type { EpisodeContext } from "./context.js";
import { LiveSurrogate } from "./surrogate.js";
import type { LiveAgent, LiveRunOptions } from "./types.js";
import { isNumberList } from "./values.js";

type Options = LiveRunOptions<unknown>;

/** The agent in one seat. */
export class Player {
  readonly #agent: LiveAgent<unknown>;
  readonly #index: number;
  readonly #who: string;
  /** Empty if the environment does not list them. */
  readonly #actions: readonly Action[];
  #random: () => number = Math.random;

  constructor(agent: LiveAgent<unknown>, index: number, who: string, actions: readonly Action[]) {
    this.#agent = agent;
    this.#index = index;
    this.#who = `${who}.act`;
    this.#actions = actions;
  }

  /** Each seat has its own random stream, so that replacing one agent leaves the others' draws alone. */
  begin(seed: number, episode: number): void {
    let draws = 0;
    this.#random = () => call((engine) => engine.drawAt(seed, episode, this.#index + 1, draws++));
  }

  /** The action, as the environment takes it. */
  async ask(
    observation: unknown,
    info: unknown,
    mask: Uint8Array | undefined,
    context: EpisodeContext,
  ): Promise<ActionOrPair> {
    const turn = { info: Object(info), mask: mask?.slice(), random: this.#random };
    const act = () => this.#agent.act(observation, this.#index, turn);
    // A surrogate's errors keep their own codes, instead of being filed under `callback`.
    const result = await (this.#agent instanceof LiveSurrogate
      ? unlessAborted(Promise.resolve(act()), context.signal)
      : context.call(this.#who, act));
    const actions = this.#actions;
    if (actions.length === 0 && isNumberList(result)) return result;
    if (typeof result !== "string" && !Number.isFinite(result)) {
      throw check.invalid(`the result of ${this.#who}`, result, "an action's name or number");
    }
    if (actions.length === 0 || (typeof result === "number" && result in actions))
      return result as ActionInput;
    const named = actions.findIndex(({ name }) => name === result);
    if (named >= 0) return named;
    const names = actions.flatMap(({ name, value }) => (value === undefined ? [] : name));
    const expected = [`0 to ${actions.length - 1}`, ...names.slice(0, 40)].join(", ");
    throw new PolicyGraphError(
      "unknown-action",
      `${this.#who} returned ${JSON.stringify(result)}; expected one of: ${expected}`,
    );
  }
}

/** The agent of each seat, and what to call it in an error. */
export function seat(agents: Options["agents"], names: readonly string[] | undefined) {
  const seats = names ?? ["0"];
  const isShared = typeof Object(agents).act === "function";
  if (Array.isArray(agents) && agents.length !== seats.length) {
    throw check.invalid("agents.length", agents.length, `${seats.length}, one for each player`);
  }
  return seats.map((name, index) => {
    const key = Array.isArray(agents) || !names ? index : name;
    const agent: LiveAgent<unknown> = isShared ? agents : Object(agents)[key];
    const who = isShared ? "agents" : `agents[${JSON.stringify(key)}]`;
    if (typeof agent?.act === "function") return { agent, who };
    throw check.invalid(who, agent, "an object with an act method");
  });
}

/** The positions of the players that count. */
export function watchedPlayers(player: Options["player"], names: readonly string[] | undefined) {
  const given: readonly unknown[] = Array.isArray(player) ? player : [player ?? 0];
  if (given.length === 0) throw check.invalid("player.length", 0, "at least one player");
  const positions = given.map((each) =>
    names && typeof each === "string"
      ? names.indexOf(check.oneOf("player", each, names))
      : check.integer("player", each, 0, (names?.length ?? 1) - 1),
  );
  return [...new Set(positions)].sort((a, b) => a - b);
}
