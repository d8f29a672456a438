import { html, nothing } from "lit";
import type { Choice } from "../../../js/ui/choices.js";
import { counted } from "../../../js/ui/words.js";
import { agentsIn, envTitle } from "../kitchens/registry.js";
import { type FileButtonProps, fileButton, PRIVACY } from "../parts/file-button.js";
import { download } from "../storage/download.js";
import { MOST_GAMES, type SavedGame, savedGames } from "../storage/saved-games.js";
import { savedItems } from "../storage/saved-items.js";
import type { PlaySession } from "./play-session.js";
import type { PlaySettings } from "./settings.js";

export interface GamesCardHost extends Pick<FileButtonProps, "open" | "onFault"> {
  replay(entry: SavedGame): void;
}

/** Undefined if the game's partner has been deleted, or was never known. */
export function partnerIn({ kitchen, partner }: SavedGame): Choice | undefined {
  return agentsIn(kitchen).find(({ name }) => name === partner);
}

/** The games behind the visitor's graph, to replay, download or remove. */
export class GamesCard {
  readonly #host: GamesCardHost;
  /** What Undo brings back. */
  #removed: readonly SavedGame[] = [];

  constructor(host: GamesCardHost) {
    this.#host = host;
  }

  render(session: PlaySession, settings: PlaySettings) {
    const kitchenName = envTitle(settings.kitchen);
    const isOver = ({ id }: SavedGame) => id !== session.current?.id;
    const [all, here] = [savedGames.entries.filter(isOver), savedGames.at(settings).filter(isOver)];
    const { open, onFault } = this.#host;
    const scope = all.length > here.length ? ", in every kitchen and seat" : "";
    return html`<section class="card games">
      <header>
        <h2>Your games as ${settings.seat} in ${kitchenName}</h2>
        ${fileButton({ label: "Open a game", accept: ".json", megabytes: 1, open, onFault })}
      </header>
      <ul class="items" ?hidden=${here.length === 0}>
        ${here.map((entry, index) => this.#row(session, entry, `Game ${index + 1}`))}
      </ul>
      <p class="size">
        ${here.length === 0 ? "Games appear here as you finish them." : "Your graph counts them all."}
        ${storageNote(settings.kitchen, all.length)} ${PRIVACY}
        <button type="button" class="link" ?hidden=${all.length < 2 && !scope} @click=${() => this.#remove(session, all)}>
          Remove all games${scope} (${all.length})
        </button>
      </p>
      <p class="size" role="status">${this.#undo()}</p>
    </section>`;
  }

  #row(session: PlaySession, entry: SavedGame, title: string) {
    const { game, id, kitchen } = entry;
    const partner = partnerIn(entry)?.title ?? "a partner that is not here";
    const action = (verb: string, act: () => void) =>
      html`<button type="button" class="link" aria-label="${verb} ${title}" @click=${act}>${verb}</button>`;
    return html`<li aria-current=${session.replay?.entry.id === id}>
      <p><b>${title}</b> <span class="quiet">${counted(game.score, "point")} in ${counted(game.steps, "step")}, with ${partner}</span></p>
      ${action("Replay", () => this.#host.replay(entry))}
      ${action("Download", () => download(`${envTitle(kitchen)} ${title}`, "json", game.save()))}
      ${action("Remove", () => this.#remove(session, [entry]))}
    </li>`;
  }

  #remove(session: PlaySession, entries: readonly SavedGame[]): void {
    this.#removed = entries;
    savedGames.remove(entries);
    if (entries.some(({ id }) => id === session.replay?.entry.id)) session.newGame();
  }

  #undo() {
    const removed = this.#removed;
    if (removed.length === 0) return nothing;
    const restore = () => {
      this.#removed = [];
      for (const entry of removed) savedGames.save(entry);
    };
    return html`Removed ${counted(removed.length, "game")}.
      <button type="button" class="link" @click=${restore}>Undo</button>`;
  }
}

function storageNote(kitchen: string, games: number): string {
  if (savedItems.isDeleted(kitchen)) {
    return "This kitchen has been deleted, so download any game that you want to keep.";
  }
  if (!savedGames.persistent) {
    return "This browser cannot keep them past a reload, so download any that you want to keep.";
  }
  if (savedGames.answered === false) {
    return "This browser’s storage did not answer, so earlier games may be missing.";
  }
  const kept = `This browser keeps your latest ${MOST_GAMES} games`;
  return games < MOST_GAMES ? `${kept}.` : `${kept}, so the next one replaces the oldest.`;
}
