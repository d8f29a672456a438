// Turns the names in menus and links into the package's kitchens and agents.

import type { Agent } from "policygraph";
import {
  agentNames,
  Game,
  humanGames,
  Kitchen,
  type KitchenOptions,
  loadAgent,
} from "policygraph/overcooked";
import {
  AGENTS,
  allAgents,
  allKitchens,
  type Choice,
  choiceNamed,
  KITCHENS,
  SEATS,
} from "./choices.js";
import { holding, type Keep } from "./holdings.js";
import { shelf } from "./shelf.js";

export function openKitchen(name: string, options?: KitchenOptions): Kitchen {
  const own = shelf.kitchens.find((kitchen) => kitchen.name === name);
  const [game] = own?.games ?? [];
  if (game === undefined) return new Kitchen(own?.layout ?? name, options);
  const played = Game.load(game).kitchen();
  if (!options) return played;
  const { layout, oldDynamics } = played;
  played.dispose();
  return new Kitchen(layout, { oldDynamics, ...options });
}

/** The recorded games of a kitchen: those that it came with, or else the bundled ones. */
export async function gamesIn(name: string, kitchen: Kitchen): Promise<Game[]> {
  const own = shelf.kitchens.find((each) => each.name === name)?.games;
  return own?.map((game) => Game.load(game)) ?? humanGames(kitchen);
}

export function kitchenTitle(name: string): string {
  return choiceNamed(allKitchens(), name).title;
}

/** The name of the kitchen with this layout. One that is new goes on the shelf. */
export async function adoptKitchen(title: string, layout: string): Promise<string> {
  const plain = [...KITCHENS, ...shelf.kitchens.filter(({ games }) => !games)];
  const known = plain.find(({ name }) => kitchenFacts(name).layout === layout);
  return (known ?? (await shelf.addKitchen(title, layout))).name;
}

/** The layout in a visitor's file, whatever its encoding. */
export function readLayout(file: File): Promise<string> {
  return holding(async (keep) => keep(new Kitchen(await file.arrayBuffer())).layout);
}

export function agentTitle(name: string): string {
  return choiceNamed(allAgents(), name).title;
}

export type KitchenFacts = Pick<Kitchen, "layout" | "grid" | "players" | "state"> & {
  readonly bundledAgents: readonly string[];
};

const knownFacts = new Map<string, KitchenFacts>();

/** What menus and pictures need of a kitchen, without holding it open. */
export function kitchenFacts(name: string): KitchenFacts {
  const known = knownFacts.get(name);
  if (known) return known;
  const kitchen = openKitchen(name);
  const { layout, grid, players, state } = kitchen;
  const facts = { layout, grid, players, state, bundledAgents: agentNames(kitchen) };
  kitchen.dispose();
  knownFacts.set(name, facts);
  return facts;
}

/** The agents that can cook in a kitchen: the visitor's own, then the bundled ones. */
export function agentsIn(kitchen: string): Choice[] {
  const { bundledAgents } = kitchenFacts(kitchen);
  return [
    ...shelf.agents.filter((agent) => agent.kitchen === kitchen).reverse(),
    ...AGENTS.filter(({ name }) => bundledAgents.includes(name)),
  ];
}

export function seatsIn(kitchen: string) {
  return SEATS.slice(0, kitchenFacts(kitchen).players);
}

export function playerIn(seat: string): number {
  return SEATS.findIndex(({ name }) => name === seat);
}

export async function openAgent(name: string, kitchen: Kitchen): Promise<Agent> {
  const bundled = AGENTS.find((agent) => agent.name === name);
  if (bundled) return loadAgent(bundled.name, kitchen);
  const { bytes, onnx, title } = choiceNamed(shelf.agents, name);
  if (!onnx) return loadAgent(bytes, kitchen);
  const { loadOnnxAgent } = await import("policygraph/onnx");
  return loadOnnxAgent(bytes, { kitchen, name: title });
}

export interface Cast {
  /** Takes the seat. */
  readonly agent: string;
  /** Takes every other seat. */
  readonly partner: string;
  readonly seat: string;
}

/** An agent for each seat. */
export async function openCast(cast: Cast, kitchen: Kitchen, keep: Keep): Promise<Agent[]> {
  const agent = keep(await openAgent(cast.agent, kitchen));
  const partner =
    cast.partner === cast.agent ? agent : keep(await openAgent(cast.partner, kitchen));
  return Array.from({ length: kitchen.players }, (_, player) =>
    player === playerIn(cast.seat) ? agent : partner,
  );
}
