import type { Action, PolicyGraph, State } from "policygraph";
import type { Frame, KitchenState } from "policygraph/overcooked";
import { choiceNamed, type Speed } from "../../../js/ui/choices.js";
import { actionIn } from "../../../js/ui/frames.js";
import { LongCall } from "../../../js/ui/long-call.js";
import { Playback } from "../../../js/ui/playback.js";
import {
  type Example,
  exampleOf,
  type ObservedSituation,
  situationOf,
} from "../../../js/ui/situation.js";
import { normalizeState } from "../settings/state.js";
import { newSavedGame, type SavedGame, savedGames } from "../storage/saved-games.js";
import { Graphs } from "./graphs.js";
import { type Instructions, instructionsFor } from "./instructions.js";
import { LiveGame } from "./live-game.js";
import { PACES, type PlaySettings } from "./settings.js";

export interface PlaySessionHost {
  refresh(): void;
  notify(notice: string): void;
  onFinish(): void;
}

export interface Replay {
  readonly entry: SavedGame;
  readonly frames: readonly Frame[];
  /** Whether the game has only just been played to its end. */
  readonly justEnded: boolean;
}

/** The visitor in one seat of one kitchen: the game under way or replayed, and the two graphs. */
export class PlaySession {
  readonly playback = new Playback(() => this.leaveExample());
  readonly instructions: Instructions;
  graphs: Graphs;
  /** Null during a replay. */
  opening: LongCall<LiveGame> | null = null;
  /** The game under way as it is saved; null before its first step. */
  current: SavedGame | null = null;
  replay: Replay | null = null;
  /** The state that the visitor asks about. Its `example` follows once the graph is built. */
  asked: State | null = null;
  example: Example<KitchenState> | null = null;
  #settings: PlaySettings;
  #situation: ObservedSituation<KitchenState> | null = null;
  readonly #host: PlaySessionHost;
  readonly #loaded = savedGames.load();

  readonly #onChange = () => {
    this.#findExample();
    this.#host.refresh();
  };

  readonly #onSavedGames = () => {
    if (!this.live?.running) this.recount();
    this.#onChange();
  };

  constructor(settings: PlaySettings, host: PlaySessionHost) {
    this.#settings = settings;
    this.#host = host;
    this.graphs = new Graphs(settings, this.#onChange);
    this.instructions = instructionsFor(this.graphs.kitchen, this.graphs.players.you);
    savedGames.addEventListener("change", this.#onSavedGames);
    this.newGame();
    this.asked = settings.state;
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

  /** Whether the game on the board was played with another partner than the one that has a graph. */
  get hasOtherPartner(): boolean {
    return this.replay !== null && this.replay.entry.partner !== this.#settings.partner;
  }

  /** What is on the board, as the chosen graph sees it. */
  get situation(): ObservedSituation<KitchenState> {
    const { discretizer, players, kitchen } = this.graphs;
    const [player, graph] = [players[this.#settings.graph], this.#graph];
    const shown = this.example?.observation ?? this.frames[this.step]?.state ?? kitchen.reset();
    const last = this.#situation;
    if (graph && last?.graph === graph && last.observation === shown) return last;
    this.#situation = situationOf({ discretizer, player, graph }, shown, this.example?.state);
    return this.#situation;
  }

  /** The action that the chosen graph's cook took at the step on show, if it has taken one. */
  get taken(): Action | null {
    return this.#actionAt(this.step);
  }

  /** That cook's previous action, while it has not yet taken the next. */
  get justTaken(): Action | null {
    return this.taken ? null : this.#actionAt(this.step - 1);
  }

  /** Applies the settings that leave the game as it is. */
  adjust(settings: PlaySettings): void {
    const before = this.#settings;
    this.#settings = settings;
    this.live?.pause();
    this.#setPace();
    if (settings.predicates === before.predicates && settings.graph === before.graph) return;
    if (settings.predicates !== before.predicates) {
      this.graphs.dispose();
      this.graphs = new Graphs(settings, this.#onChange);
    }
    this.leaveExample();
    this.recount();
  }

  newGame(): void {
    this.#leaveGame();
    const settings = this.#settings;
    this.opening = new LongCall(
      async (_, use) => {
        await this.#loaded;
        // Each further game gets another seed.
        const seed = settings.seed + savedGames.at(settings).length;
        return LiveGame.open({ ...settings, seed }, use, () => this.#followGame());
      },
      () => {
        this.#setPace();
        this.#onChange();
      },
    );
    this.recount();
    this.#onChange();
  }

  /** Ends the game under way, and shows its replay. */
  finish(): void {
    if (this.current) this.show(this.current, { justEnded: this.live?.over });
    else this.newGame();
    this.#host.onFinish();
  }

  show(entry: SavedGame, { justEnded = false } = {}): void {
    this.#leaveGame();
    this.replay = { entry, frames: entry.game.replay(), justEnded };
    this.playback.load(entry.game.steps, entry.game.steps);
    this.recount();
  }

  setReplaySpeed(speed: Speed): void {
    this.playback.speed = speed;
    this.#onChange();
  }

  pause(): void {
    this.live?.pause();
    if (this.playback.playing) this.playback.pause();
  }

  /** Pauses the game to show a kitchen in which a state occurred. */
  inspect(state: State): void {
    this.pause();
    [this.asked, this.example] = [state, null];
    this.#onChange();
  }

  leaveExample(): void {
    [this.asked, this.example] = [null, null];
    this.#onChange();
  }

  /** Builds the visitor's graph from every game in this seat, with the one under way. */
  recount(): void {
    this.graphs.countOwn(savedGames.at(this.#settings).map(({ game }) => game));
  }

  dispose(): void {
    savedGames.removeEventListener("change", this.#onSavedGames);
    this.#leaveGame();
    this.graphs.dispose();
  }

  get #graph(): PolicyGraph | null {
    const speaker = this.#settings.graph;
    if (speaker === "partner" && this.hasOtherPartner) return null;
    return this.graphs.fits[speaker]?.result ?? null;
  }

  #actionAt(step: number): Action | null {
    const { discretizer, players } = this.graphs;
    const frame = this.example ? undefined : this.frames[step];
    return actionIn(frame, players[this.#settings.graph], discretizer.vocabulary);
  }

  #setPace(): void {
    if (this.live) this.live.stepDuration = choiceNamed(PACES, this.#settings.pace).stepDuration;
  }

  /** Gives up a state that the graph cannot show, and says why. */
  #findExample(): void {
    const { asked: state, graphs } = this;
    if (!state || this.example) return;
    const speaker = this.#settings.graph;
    let [fault] = normalizeState({ state }, graphs.discretizer.vocabulary).notices;
    if (!fault && this.#graph) {
      this.example = exampleOf(this.#graph, graphs.shown, state);
      if (!this.example) fault = "The graph has kept no example of that state.";
    } else if (!graphs.fits[speaker] && this.live) {
      fault ??= "The link’s state is from a graph of games that are not in this browser.";
    }
    if (!fault) return;
    this.asked = null;
    this.#host.notify(fault);
  }

  #followGame(): void {
    const { live, current } = this;
    // Every step is saved, because a write that begins as the tab closes may never end.
    const game = live && live.step !== current?.game.steps ? live.record() : null;
    if (game) {
      this.current = { ...(current ?? newSavedGame(this.#settings)), game };
      savedGames.save(this.current);
    }
    if (live?.over) this.finish();
    else if (live && !live.running) this.recount();
    this.leaveExample();
  }

  #leaveGame(): void {
    const { live, opening } = this;
    this.opening = this.current = this.replay = this.asked = this.example = null;
    this.playback.dispose();
    live?.pause();
    opening?.dispose();
  }
}
