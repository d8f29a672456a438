// The games that the visitor has played or opened, kept in the browser between visits.

import { Game, kitchenNames } from "policygraph/overcooked";
import { type NameIn, SEATS } from "../../../js/ui/choices.js";
import { RecordStore, withTimeLimit } from "./record-store.js";
import { isOwn, savedItems } from "./saved-items.js";

/** A game beyond these takes the place of the oldest. */
export const MOST_GAMES = 200;

interface Seating {
  readonly kitchen: string;
  readonly seat: NameIn<typeof SEATS>;
}

export interface SavedGame extends Seating {
  /** Its key in the store. It is random, so that two tabs never write to the same one. */
  readonly id: string;
  readonly created: number;
  /** The agent's name, which may since have been deleted; null if a file did not give it. */
  readonly partner: string | null;
  readonly game: Game;
}

type GameRecord = Omit<SavedGame, "game"> & { readonly game: string };

/** All of a new entry but its game. */
export function newSavedGame(
  team: Pick<SavedGame, "kitchen" | "seat" | "partner">,
): Omit<SavedGame, "game"> {
  const { kitchen, seat, partner } = team;
  const id = Array.from(crypto.getRandomValues(new Uint32Array(2)), (it) => it.toString(36));
  return { id: id.join(""), created: Date.now(), kitchen, seat, partner };
}

class SavedGames extends EventTarget {
  /** Whether storage answered when last asked for the games; null before the first answer. */
  answered: boolean | null = null;
  readonly #store = new RecordStore({
    database: "policygraph-games",
    store: "games",
    version: 1,
    isValid: isGameRecord,
  });
  #stored = new Map<string, SavedGame>();
  /** This tab's writes that `#stored` may not reflect. Null is a removal. */
  readonly #changes = new Map<string, SavedGame | null>();

  constructor() {
    super();
    // Orphans are not dropped here, as the other tab may still be playing in their kitchen.
    this.#store.onChangeElsewhere(() => this.#read());
  }

  get persistent(): boolean {
    return this.#store.persistent;
  }

  /** Oldest first, without those whose kitchen is not saved. */
  get entries(): SavedGame[] {
    const kitchens = kitchensOnOffer();
    return [...new Map([...this.#stored, ...this.#changes]).values()]
      .flatMap((entry) => (entry && kitchens.has(entry.kitchen) ? entry : []))
      .sort((a, b) => a.created - b.created);
  }

  at({ kitchen, seat }: Seating): SavedGame[] {
    return this.entries.filter((entry) => entry.kitchen === kitchen && entry.seat === seat);
  }

  async load(): Promise<void> {
    await withTimeLimit(this.#read().then(() => this.#dropOrphans([...this.#stored.values()])));
    this.answered ??= false;
    this.dispatchEvent(new Event("change"));
  }

  /** Adds an entry, or replaces the one with its id. */
  save(entry: SavedGame): void {
    this.#changes.set(entry.id, entry);
    this.#store.put(entry.id, { ...entry, game: entry.game.save() });
    this.remove(this.entries.slice(0, -MOST_GAMES));
  }

  remove(entries: readonly SavedGame[]): void {
    for (const { id } of entries) this.#changes.set(id, null);
    if (entries.length > 0) this.#store.delete(entries.map(({ id }) => id));
    this.dispatchEvent(new Event("change"));
  }

  async #read(): Promise<void> {
    // Storage takes requests in order, so its answer reflects the changes made before asking.
    const earlier = new Map(this.#changes);
    const records = await this.#store.all();
    this.answered = records !== undefined;
    if (records) {
      const entries = records.flatMap((record) => this.#open(record) ?? []);
      this.#stored = new Map(entries.map((entry) => [entry.id, entry]));
      for (const [id, change] of earlier) {
        if (this.persistent && this.#changes.get(id) === change) this.#changes.delete(id);
      }
    }
    this.dispatchEvent(new Event("change"));
  }

  /** `savedItems` may be stale or unread, so only its database can say that a kitchen is gone. */
  async #dropOrphans(entries: readonly SavedGame[]): Promise<void> {
    const kitchens = kitchensOnOffer();
    const suspects = entries.filter(({ kitchen }) => isOwn(kitchen) && !kitchens.has(kitchen));
    if (suspects.length === 0) return;
    const saved = await savedItems.storedNames();
    if (saved) this.remove(suspects.filter(({ kitchen }) => !saved.includes(kitchen)));
  }

  /** Null for a damaged game, which must not keep the others from opening. */
  #open(record: GameRecord): SavedGame | null {
    const known = this.#changes.get(record.id) ?? this.#stored.get(record.id);
    if (known?.game.save() === record.game) return known;
    try {
      return { ...record, game: Game.load(record.game) };
    } catch {
      return null;
    }
  }
}

function kitchensOnOffer(): Set<string> {
  return new Set([...kitchenNames, ...savedItems.kitchens.map(({ name }) => name)]);
}

function isGameRecord(record: unknown): record is GameRecord {
  const { id, created, kitchen, seat, partner, game } = Object(record);
  return (
    [id, kitchen, game, partner === null ? "" : partner].every((it) => typeof it === "string") &&
    typeof created === "number" &&
    SEATS.some(({ name }) => name === seat)
  );
}

export const savedGames = new SavedGames();
