import type { Frame } from "policygraph/overcooked";
import { choiceNamed, SPEEDS, type Speed } from "../choices.js";
import { Job } from "../job.js";
import { type Example, type Moment, momentOf } from "../moment.js";
import { Playback } from "../playback.js";
import { Graphs } from "./graphs.js";
import { LiveGame } from "./live-game.js";
import { type Entry, entriesAt, log } from "./logbook.js";
import { PACES, type PlaySettings } from "./settings.js";

/** The visitor in one seat of one kitchen: the game under way or replayed, and the two graphs. */
export class Sitting {
  readonly playback = new Playback(() => this.leaveExample());
  graphs: Graphs;
  /** Null during a replay. */
  opening: Job<LiveGame> | null = null;
  replay: { readonly entry: Entry; readonly frames: readonly Frame[] } | null = null;
  replaySpeed: Speed = "steady";
  example: Example | null = null;
  #settings: PlaySettings;
  #moment: Moment | null = null;
  readonly #onChange: () => void;
  readonly #onFinish: () => void;

  constructor(settings: PlaySettings, onChange: () => void, onFinish: () => void) {
    this.#settings = settings;
    this.#onChange = onChange;
    this.#onFinish = onFinish;
    this.graphs = new Graphs(settings, onChange);
    this.newGame();
  }

  get live(): LiveGame | null {
    return this.opening?.result ?? null;
  }

  get frames(): readonly Frame[] {
    return this.replay?.frames ?? this.live?.frames ?? [];
  }

  get step(): number {
    return this.live?.step ?? this.playback.step;
  }

  /** What is on the board, as one of the two graphs sees it. */
  moment(speaker: PlaySettings["graph"]): Moment {
    const { discretizer, fits, players, kitchen } = this.graphs;
    const [player, graph] = [players[speaker], fits[speaker]?.result ?? null];
    const shown = this.example?.kitchenState ?? this.frames[this.step]?.state ?? kitchen.reset();
    const last = this.#moment;
    if (graph && last?.graph === graph && last.kitchenState === shown) return last;
    this.#moment = momentOf({ discretizer, player, graph }, shown, this.example?.state);
    return this.#moment;
  }

  /** Takes on the settings that leave the game as it is. */
  adjust(settings: PlaySettings): void {
    const before = this.#settings;
    this.#settings = settings;
    this.live?.pause();
    this.#setPace();
    if (settings.predicates === before.predicates) return;
    this.graphs.dispose();
    this.graphs = new Graphs(settings, this.#onChange);
    this.recount();
  }

  newGame(): void {
    this.#leaveGame();
    const settings = this.#settings;
    // Another game gets other luck.
    const seed = settings.seed + entriesAt(settings).length;
    this.opening = new Job(
      (_, keep) => LiveGame.open({ ...settings, seed }, keep, () => this.#followGame()),
      () => {
        this.#setPace();
        this.#onChange();
      },
    );
    this.recount();
  }

  /** Ends the game under way, and shows its replay. */
  finish(): void {
    const entry = this.#leaveGame();
    if (entry) this.show(entry);
    else this.newGame();
    this.#onFinish();
  }

  show(entry: Entry): void {
    this.#leaveGame();
    this.replay = { entry, frames: entry.game.replay() };
    this.setReplaySpeed(this.replaySpeed);
    this.playback.load(entry.game.steps, entry.game.steps);
    this.recount();
  }

  setReplaySpeed(speed: Speed): void {
    this.replaySpeed = speed;
    this.playback.stepDuration = choiceNamed(SPEEDS, speed).stepDuration;
    this.#onChange();
  }

  pause(): void {
    this.live?.pause();
    this.playback.pause();
  }

  leaveExample(): void {
    this.example = null;
    this.#onChange();
  }

  /** Builds the visitor's graph from every game in this seat, with the one under way. */
  recount(): void {
    const games = entriesAt(this.#settings).map(({ game }) => game);
    const current = this.live?.record();
    this.graphs.countOwn(current ? [...games, current] : games);
  }

  dispose(): void {
    this.#leaveGame();
    this.graphs.dispose();
  }

  #setPace(): void {
    if (this.live) this.live.stepDuration = choiceNamed(PACES, this.#settings.pace).stepDuration;
  }

  #followGame(): void {
    const { live } = this;
    if (live?.over) this.finish();
    else if (live && !live.running) this.recount();
    this.leaveExample();
  }

  /** Whatever was played goes into the logbook. */
  #leaveGame(): Entry | null {
    const { live, opening } = this;
    [this.opening, this.replay, this.example] = [null, null, null];
    this.playback.dispose();
    live?.pause();
    const game = live?.record();
    opening?.dispose();
    return game ? log(game, this.#settings) : null;
  }
}
