// Layouts, agents, models and games go on the shelf, for Watch to show.

import { PolicyGraphError } from "policygraph";
import { loadOnnxAgent } from "policygraph/onnx";
import {
  Game,
  type ImportGamesOptions,
  importGames,
  kitchenNames,
  loadAgent,
} from "policygraph/overcooked";
import { adoptKitchen, agentsIn, openKitchen, readLayout } from "../catalogue.js";
import { allKitchens, type Choice, HUMAN, KITCHENS } from "../choices.js";
import { holding } from "../holdings.js";
import { linkTo } from "../link.js";
import { titleOfFile } from "../parts/file-button.js";
import { shelf } from "../shelf.js";
import type { Dropped, OpeningControls } from "./opening.js";

const COOKING_RULES = [
  { name: "old", title: "By itself, once full" },
  { name: "new", title: "When a cook starts it" },
];

/** Returns the link that shows them. */
export async function openForWatch(
  layoutFile: File | undefined,
  other: Dropped | undefined,
  controls: OpeningControls,
): Promise<string> {
  const layout = layoutFile && {
    title: titleOfFile(layoutFile),
    text: await readLayout(layoutFile),
  };
  if (!other) {
    const kitchen = await adoptKitchen(layout?.title ?? "", layout?.text ?? "");
    const agent = agentsIn(kitchen)[0]?.name;
    return linkTo({ kitchen, agent, partner: agent });
  }
  const { file, kind } = other;
  if (kind === "onnx" || kind === "agent")
    return openAgent(file, kind === "onnx", layout, controls);
  const games =
    kind === "game"
      ? [Game.load(await file.text())]
      : await readGames(file, { layout: layout?.text }, controls);
  return linkTo({ kitchen: await shelveGames(titleOfFile(file), games), agent: HUMAN.name });
}

/** Its kitchen is the one that came with it, the one that its name tells, or the only one that fits. */
async function openAgent(
  file: File,
  isOnnx: boolean,
  layout: { title: string; text: string } | undefined,
  { ask }: OpeningControls,
): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const tryIn = (source: string) =>
    holding(async (keep) => {
      const kitchen = keep(openKitchen(source));
      keep(await (isOnnx ? loadOnnxAgent(bytes, { kitchen }) : loadAgent(bytes, kitchen)));
    });
  let kitchen: string;
  if (layout) {
    await tryIn(layout.text);
    kitchen = await adoptKitchen(layout.title, layout.text);
  } else {
    const fitting = await kitchensThatFit(tryIn);
    const named = kitchenNames.find((name) => file.name.includes(name));
    const obvious = fitting.length === 1 ? fitting[0] : fitting.find(({ name }) => name === named);
    kitchen = obvious?.name ?? (await ask("In which kitchen should it cook?", fitting));
  }
  const { name } = await shelf.addAgent(titleOfFile(file), kitchen, bytes, isOnnx);
  return linkTo({ kitchen, agent: name, partner: name });
}

async function kitchensThatFit(tryIn: (kitchen: string) => Promise<void>): Promise<Choice[]> {
  const fitting: Choice[] = [];
  let misfit: PolicyGraphError | undefined;
  for (const kitchen of allKitchens()) {
    try {
      await tryIn(kitchen.name);
      fitting.push(kitchen);
    } catch (error) {
      if (!(error instanceof PolicyGraphError && error.code === "mismatch")) throw error;
      misfit ??= error;
    }
  }
  if (fitting.length > 0) return fitting;
  throw new RangeError(
    `it fits no kitchen here, so open it together with its layout (${misfit?.message})`,
  );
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
async function shelveGames(title: string, games: readonly Game[]): Promise<string> {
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
    const twin = shelf.kitchens.find((own) => own.games?.join() === saved.join());
    names.push((twin ?? (await shelf.addKitchen(title, layout, saved))).name);
  }
  if (!names[0]) throw new RangeError("it has no game with a step in it");
  return names[0];
}
