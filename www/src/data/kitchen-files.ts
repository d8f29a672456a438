// Layouts, agents, models and games are saved in the browser, for Watch to show.

import { PolicyGraphError } from "policygraph";
import { Game, type ImportGamesOptions, importGames } from "policygraph/overcooked";
import { HUMAN, KITCHENS } from "../kitchens/choices.js";
import { inPageTerms } from "../kitchens/errors.js";
import { adoptKitchen, agentsIn, readLayout } from "../kitchens/registry.js";
import { titleOfFile } from "../parts/file-button.js";
import { linkTo } from "../settings/link.js";
import { savedItems } from "../storage/saved-items.js";
import { COOKING_RULES, openAgents } from "./dropped-agents.js";
import type { Dropped, OpeningControls } from "./open-files.js";

/** Returns the link that shows them. Beside a layout come one recording, or one or two agents. */
export async function openForWatch(
  layoutFile: File | undefined,
  others: readonly Dropped[],
  controls: OpeningControls,
): Promise<string> {
  const areAgents = others.every(({ kind }) => kind === "onnx" || kind === "agent");
  if (others.length > (areAgents ? 2 : 1)) {
    throw new RangeError("expected one recording, or one or two agents, with or without a layout");
  }
  const layout = layoutFile && {
    title: titleOfFile(layoutFile),
    text: await inPageTerms("the layout", () => readLayout(layoutFile)),
  };
  const [other] = others;
  if (!other) {
    const kitchen = await adoptKitchen(layout?.title ?? "", layout?.text ?? "");
    const agent = agentsIn(kitchen)[0]?.name;
    return linkTo({ kitchen, agent, partner: agent });
  }
  if (areAgents) return openAgents(others, layout, controls);
  const { file, kind } = other;
  const games = await inPageTerms("the recording", async () =>
    kind === "game"
      ? [Game.load(await file.text())]
      : readGames(file, { layout: layout?.text }, controls),
  );
  return linkTo({ kitchen: await saveGames(titleOfFile(file), games), agent: HUMAN.name });
}

/** Asks for whatever the file does not tell. */
async function readGames(
  file: File,
  known: ImportGamesOptions,
  controls: OpeningControls,
): Promise<Game[]> {
  const { signal, onProgress, ask } = controls;
  try {
    return await importGames(file, { ...known, signal, onProgress });
  } catch (error) {
    const wanted =
      error instanceof PolicyGraphError && error.code === "invalid-argument" ? error.message : "";
    if (wanted.startsWith("oldDynamics:") && known.oldDynamics === undefined) {
      const rule = await ask(
        "The games do not show it: when does a pot begin to cook?",
        COOKING_RULES,
      );
      return readGames(file, { ...known, oldDynamics: rule === "old" }, controls);
    }
    if (wanted.startsWith("layout:") && known.layout === undefined) {
      const layout = await ask(
        "In which kitchen were they played? For another, open its layout with them.",
        KITCHENS,
      );
      return readGames(file, { ...known, layout }, controls);
    }
    throw error;
  }
}

/** Games get a kitchen of their own, so that they keep their rules and join nobody else's graph. */
async function saveGames(title: string, games: readonly Game[]): Promise<string> {
  const groups = new Map<string, { layout: string; saved: string[] }>();
  for (const game of games.filter(({ steps }) => steps > 0)) {
    const kitchen = game.kitchen();
    const { layout, oldDynamics } = kitchen;
    kitchen.dispose();
    const group = groups.get(oldDynamics + layout) ?? { layout, saved: [] };
    groups.set(oldDynamics + layout, group);
    // A link names a game by its id, which may be missing or repeated.
    group.saved.push(
      JSON.stringify({ ...JSON.parse(game.save()), id: String(group.saved.length + 1) }),
    );
  }
  const names: string[] = [];
  for (const { layout, saved } of groups.values()) {
    const duplicate = savedItems.kitchens.find((own) => own.games?.join() === saved.join());
    names.push((duplicate ?? (await savedItems.addKitchen(title, layout, saved))).name);
  }
  if (!names[0]) throw new RangeError("it has no game with a step in it");
  return names[0];
}
