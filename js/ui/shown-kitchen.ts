import { html } from "lit/html.js";
import type { Vocabulary } from "policygraph";
import {
  type AgentName,
  type Discretizer,
  type Game,
  type Kitchen,
  type KitchenState,
  loadAgent,
  type Position,
  recordGames,
  testWhyNot,
} from "policygraph/overcooked";
import { kitchenCanvas } from "./canvases.js";
import { KITCHEN_WORDS } from "./envs.js";
import { type Episode, motionAt } from "./frames.js";
import { icon } from "./icons.js";
import type { Lineup, Replay, Scene, ShownEnv, TestOptions } from "./shown-env.js";

export class ShownKitchen implements ShownEnv<KitchenState, Position> {
  readonly env: Kitchen;
  readonly words = KITCHEN_WORDS;
  readonly defaultAction = "Interact";
  readonly stepsPerSecond = null;
  /** By the names of their predicates. */
  readonly #readers = new Map<string, Discretizer>();

  constructor(kitchen: Kitchen) {
    this.env = kitchen;
  }

  loadAgent(source: AgentName | BufferSource) {
    return loadAgent(source, this.env);
  }

  async predicates(names: readonly string[]) {
    return this.env.predicates(names);
  }

  candidates() {
    return this.env.predicates("all");
  }

  columnsOf(state: KitchenState, player: number, { columns = [] }: Vocabulary) {
    const names = columns.flatMap(({ name, expression }) => (expression ? [] : name));
    const reader = this.#readers.get(names.join()) ?? this.env.predicates(names);
    this.#readers.set(names.join(), reader);
    return reader.describe(state, player);
  }

  async record(lineup: Lineup, episodes = 1) {
    return (await recordGames({ ...lineup, env: this.env, episodes })).map(episodeOf);
  }

  readState(text: string) {
    const state = this.env.reset({ state: text });
    this.env.reset();
    return state;
  }

  locate(variable: string, state: KitchenState, discretizer: Discretizer, player: number) {
    const cell = discretizer.locate(state, player)[variable];
    return cell ? [cell] : [];
  }

  picture(scene: Scene<KitchenState, Position>, replay?: Replay<KitchenState>) {
    const motion = replay && motionAt(replay.frames, replay.playback);
    return kitchenCanvas({ ...scene, grid: this.env.grid }, motion);
  }

  pictureKey() {
    return html`<p class="key">
      The graph expects: <span>${icon("move")} move</span> <span>${icon("stay")} stay</span>
      <span>${icon("interact")} interact</span> <span class="aside">(bigger is likelier)</span>
    </p>`;
  }

  testWhyNot(action: string, state: KitchenState, options: TestOptions) {
    return testWhyNot(action, state, { ...options, env: this.env });
  }

  dispose(): void {
    for (const reader of this.#readers.values()) reader.dispose();
    this.env.dispose();
  }
}

/** Each state also tells what the cooks did last, which one of the predicates reads. */
export function episodeOf(game: Game): Episode<KitchenState> {
  const replay = () =>
    game.replay().map((frame, step, frames) => {
      const state = { ...frame.state, previous_actions: frames[step - 1]?.actions ?? null };
      return { ...frame, state };
    });
  return { id: game.id, score: game.score, game, replay };
}
