// The games that the visitor has played or opened since the site was loaded.

import { PolicyGraph } from "policygraph";
import { Game, Kitchen } from "policygraph/overcooked";
import { adoptKitchen, seatsIn } from "../catalogue.js";
import { SEATS } from "../choices.js";
import { holding } from "../holdings.js";
import { titleOfFile } from "../parts/file-button.js";
import { figure } from "../words.js";
import type { PlaySettings } from "./settings.js";

type Place = Pick<PlaySettings, "kitchen" | "seat">;

export interface Entry extends Place {
  readonly game: Game;
}

/** Outlives the page, so that a look at another page loses nothing. */
const entries: Entry[] = [];

/** A game that is there already is not counted twice. */
export function log(game: Game, { kitchen, seat }: Place): Entry {
  const entry = { game, kitchen, seat };
  const twin = entriesAt(entry).find((other) => other.game.save() === game.save());
  if (!twin) entries.push(entry);
  return twin ?? entry;
}

export function entriesAt({ kitchen, seat }: Place): Entry[] {
  return entries.filter((entry) => entry.kitchen === kitchen && entry.seat === seat);
}

export function forget(entry: Entry): void {
  entries.splice(entries.indexOf(entry), 1);
}

/** A game's file has no place for the person's seat but its id. */
export function gameId({ seat, partner }: Pick<PlaySettings, "seat" | "partner">): string {
  return `${seat} with ${partner}`;
}

/** Opens a downloaded game, with its kitchen if that is new. The partner is null if unknown. */
export function openGame(file: File, mostSteps: number) {
  return holding(async (keep) => {
    const game = Game.load(await file.text());
    if (game.steps === 0 || game.steps > mostSteps) {
      throw new RangeError(
        `it has ${figure(game.steps)} steps; expected 1 to ${figure(mostSteps)}`,
      );
    }
    const { layout } = keep(game.kitchen());
    // Refuses a game played under other rules than its layout's, which would spoil the pooled graph.
    const discretizer = keep(keep(new Kitchen(layout)).predicates());
    keep(await PolicyGraph.fromGames([game], { discretizer }));
    const kitchen = await adoptKitchen(`Kitchen of ${titleOfFile(file)}`, layout);
    const [seatName, partner = null] = game.id?.split(" with ") ?? [];
    const { name: seat } = seatsIn(kitchen).find(({ name }) => name === seatName) ?? SEATS[0];
    return { entry: log(game, { kitchen, seat }), partner };
  });
}
