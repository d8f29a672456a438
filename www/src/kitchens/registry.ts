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
import { type Choice, choiceNamed, SEATS } from "../../../js/ui/choices.js";
import { type Use, withResources } from "../../../js/ui/disposable-stack.js";
import { hasKey } from "../storage/layout-text.js";
import { isOwn, type OwnKitchen, savedItems } from "../storage/saved-items.js";
import { AGENTS, KITCHENS } from "./choices.js";

function ownKitchen(name: string): OwnKitchen | undefined {
  const item = savedItems.find(name);
  return item?.kind === "kitchen" ? item : undefined;
}

export function openKitchen(name: string, options?: KitchenOptions): Kitchen {
  const own = ownKitchen(name);
  if (!own && isOwn(name)) throw new RangeError("its kitchen has been deleted");
  const [game] = own?.games ?? [];
  if (game === undefined) {
    // A kitchen keeps the rule that it was saved with, which its agents and games depend on.
    const oldDynamics = own && unlessStated(own.layout, own.oldDynamics === true);
    return new Kitchen(own?.layout ?? name, { oldDynamics, ...options });
  }
  const played = Game.load(game).kitchen();
  if (!options) return played;
  const { layout, oldDynamics } = played;
  played.dispose();
  return new Kitchen(layout, { oldDynamics, overrides: overridesOf(name), ...options });
}

/** A cooking rule as a kitchen's option, or undefined for a layout that states its own. */
export function unlessStated(layout: string, oldDynamics: boolean): boolean | undefined {
  return hasKey(layout, "old_dynamics") ? undefined : oldDynamics;
}

/** The layout keys that a kitchen's recorded games were played with, in place of the layout's own. */
export function overridesOf(name: string): KitchenOptions["overrides"] {
  const [game] = ownKitchen(name)?.games ?? [];
  return game === undefined ? undefined : JSON.parse(game).kitchen.overrides;
}

/** Fetches no games: a GAIL agent is bundled for exactly the kitchens that have human games. */
export function hasGames(name: string): boolean {
  return Boolean(ownKitchen(name)?.games) || kitchenFacts(name).bundledAgents.includes("gail");
}

/** The recorded games of a kitchen: those that it came with, or else the bundled ones. */
export async function gamesIn(name: string, kitchen: Kitchen): Promise<Game[]> {
  if (!hasGames(name)) return [];
  return ownKitchen(name)?.games?.map((game) => Game.load(game)) ?? humanGames(kitchen);
}

export function kitchenTitle(name: string): string {
  return titleAmong(KITCHENS, name) ?? "A deleted kitchen";
}

export function agentTitle(name: string): string {
  return titleAmong(AGENTS, name) ?? "A deleted agent";
}

function titleAmong(bundled: readonly Choice[], name: string): string | undefined {
  return (isOwn(name) ? savedItems.find(name) : choiceNamed(bundled, name))?.title;
}

/** The name of the kitchen with this layout and rule, by default the layout's. A new one is saved. */
export async function adoptKitchen(title: string, layout: string, rule?: boolean): Promise<string> {
  const kitchen = new Kitchen(layout, { oldDynamics: rule });
  const { oldDynamics } = kitchen;
  kitchen.dispose();
  const own = savedItems.items.filter((item) => item.kind === "kitchen" && !item.games);
  const known = [...KITCHENS, ...own].find(({ name }) => {
    const facts = kitchenFacts(name);
    return facts.layout === layout && facts.oldDynamics === oldDynamics;
  });
  const kept = unlessStated(layout, oldDynamics) ? { oldDynamics: true as const } : {};
  return (known ?? (await savedItems.addKitchen(title, layout, undefined, kept))).name;
}

/** The layout in a visitor's file, whatever its encoding. */
export function readLayout(file: File): Promise<string> {
  return withResources(async (use) => use(new Kitchen(await file.arrayBuffer())).layout);
}

export type KitchenFacts = Pick<
  Kitchen,
  "layout" | "grid" | "players" | "state" | "oldDynamics"
> & {
  readonly bundledAgents: readonly string[];
};

const knownFacts = new Map<string, KitchenFacts>();

/** What menus and pictures need of a kitchen, without holding it open. */
export function kitchenFacts(name: string): KitchenFacts {
  const known = knownFacts.get(name);
  if (known) return known;
  const kitchen = openKitchen(name);
  const { layout, grid, players, state, oldDynamics } = kitchen;
  const facts = { layout, grid, players, state, oldDynamics, bundledAgents: agentNames(kitchen) };
  kitchen.dispose();
  knownFacts.set(name, facts);
  return facts;
}

/** The agents that can cook in a kitchen: the visitor's own, then the bundled ones. */
export function agentsIn(kitchen: string): Choice[] {
  const { bundledAgents } = kitchenFacts(kitchen);
  return [
    ...savedItems.agents.filter((agent) => agent.kitchen === kitchen).reverse(),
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
  const own = savedItems.find(name);
  if (own?.kind !== "agent") throw new RangeError("its agent has been deleted");
  const { bytes, onnx, title } = own;
  if (!onnx) return loadAgent(bytes, kitchen);
  const { loadOnnxAgent } = await import("policygraph/onnx");
  return loadOnnxAgent(bytes, { kitchen, name: title });
}

export interface Team {
  /** Takes the seat. */
  readonly agent: string;
  /** Takes every other seat. */
  readonly partner: string;
  readonly seat: string;
}

/** An agent for each seat. */
export async function openTeam(team: Team, kitchen: Kitchen, use: Use): Promise<Agent[]> {
  const agent = use(await openAgent(team.agent, kitchen));
  const partner = team.partner === team.agent ? agent : use(await openAgent(team.partner, kitchen));
  return Array.from({ length: kitchen.players }, (_, player) =>
    player === playerIn(team.seat) ? agent : partner,
  );
}
