// A game as a file that the visitor downloads and opens.

import { PolicyGraph } from "policygraph";
import { Game, Kitchen } from "policygraph/overcooked";
import { SEATS } from "../../../js/ui/choices.js";
import { withResources } from "../../../js/ui/disposable-stack.js";
import { rounded } from "../../../js/ui/words.js";
import { adoptKitchen, seatsIn, unlessStated } from "../kitchens/registry.js";
import { titleOfFile } from "../parts/file-button.js";
import { newSavedGame, savedGames } from "../storage/saved-games.js";
import type { PlaySettings } from "./settings.js";

/** A saved game has no field for the visitor's seat or partner, so its id holds them. */
export function gameId({ seat, partner }: Pick<PlaySettings, "seat" | "partner">): string {
  return `${seat} with ${partner}`;
}

/** Opens a downloaded game, with its kitchen if that is new. One that is here already is not added again. */
export function openGame(file: File, mostSteps: number) {
  return withResources(async (use) => {
    const game = Game.load(await file.text());
    if (game.steps === 0 || game.steps > mostSteps) {
      throw new RangeError(
        `it has ${rounded(game.steps)} steps; expected 1 to ${rounded(mostSteps)}`,
      );
    }
    const { layout, oldDynamics } = use(game.kitchen());
    const rule = unlessStated(layout, oldDynamics);
    // Refuses a game played under other rules than its layout's, which would spoil the pooled graph.
    const discretizer = use(use(new Kitchen(layout, { oldDynamics: rule })).predicates());
    use(await PolicyGraph.fromGames([game], { discretizer }));
    const kitchen = await adoptKitchen(`Kitchen of ${titleOfFile(file)}`, layout, rule);
    const [seatName, partner = null] = game.id?.split(" with ") ?? [];
    const { name: seat } = seatsIn(kitchen).find(({ name }) => name === seatName) ?? SEATS[0];
    const twin = savedGames.at({ kitchen, seat }).find((it) => it.game.save() === game.save());
    const entry = twin ?? { ...newSavedGame({ kitchen, seat, partner }), game };
    if (!twin) savedGames.save(entry);
    return { entry, isNew: !twin };
  });
}
