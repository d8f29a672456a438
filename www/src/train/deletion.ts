// Deleting a saved item, after naming all that goes with it.

import { counted, listed } from "../../../js/ui/words.js";
import { savedGames } from "../storage/saved-games.js";
import { type OwnItem, savedItems } from "../storage/saved-items.js";
import { trainer } from "./training.js";

/** Once the visitor has agreed, `beforehand` lets the page stop showing the item. */
export async function confirmAndDelete(item: OwnItem, beforehand: () => void): Promise<void> {
  await savedGames.load();
  const played = savedGames.entries.filter(({ kitchen }) => kitchen === item.name);
  const { run } = trainer;
  const isTraining = run?.running && run.settings.kitchen === item.name;
  const agents = savedItems.agentsOf(item.name).map(({ title }) => `“${title}”`);
  const recorded = item.kind === "kitchen" ? (item.games?.length ?? 0) : 0;
  const losses = [
    agents.length > 0 && `${counted(agents.length, "agent")}: ${listed(agents)}`,
    recorded > 0 && `${counted(recorded, "recorded game")} that came with it`,
    played.length > 0 && `${counted(played.length, "game")} played in it on Play`,
    item.kind === "kitchen" && !savedGames.answered && "any games played in it on Play",
    isTraining && "the training under way in it",
  ].filter(Boolean);
  const company =
    losses.length > 0 ? ["", "This also deletes:", ...losses.map((loss) => `• ${loss}`)] : [];
  if (!confirm([`Delete “${item.title}”? This cannot be undone.`, ...company].join("\n"))) return;
  if (isTraining) run.call.cancel();
  beforehand();
  savedGames.remove(played);
  await savedItems.remove(item.name);
}
