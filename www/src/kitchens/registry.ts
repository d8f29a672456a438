// Turns the names in menus and links into the package's environments and agents.

import type { Agent } from "policygraph";
import { agentNames, Game, humanGames, Kitchen, type KitchenOptions } from "policygraph/overcooked";
import { type Choice, SEATS } from "../../../js/ui/choices.js";
import { type Use, withResources } from "../../../js/ui/disposable-stack.js";
import { featureEnvNamed, isKitchen } from "../../../js/ui/envs.js";
import type { ShownEnv } from "../../../js/ui/shown-env.js";
import { ShownKitchen } from "../../../js/ui/shown-kitchen.js";
import { hasKey } from "../storage/layout-text.js";
import { isOwn, type OwnKitchen, type SavedFile, savedItems } from "../storage/saved-items.js";
import { AGENTS, FEATURE_AGENTS, KITCHENS } from "./choices.js";

function ownKitchen(name: string): OwnKitchen | undefined {
  const item = savedItems.find(name);
  return item?.kind === "kitchen" ? item : undefined;
}

/** A kitchen or any other environment. */
export async function openEnv(name: string): Promise<ShownEnv> {
  const id = featureEnvNamed(name)?.name;
  if (!id) return new ShownKitchen(openKitchen(name));
  return (await import("../../../js/ui/shown-feature-env.js")).ShownFeatureEnv.open(id);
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
  return Boolean(ownKitchen(name)?.games) || bundledAgentsIn(name).includes("gail");
}

/** The recorded games of a kitchen: those that it came with, or else the bundled ones. */
export async function gamesIn(name: string, { env }: ShownEnv): Promise<Game[]> {
  if (!(env instanceof Kitchen && hasGames(name))) return [];
  return ownKitchen(name)?.games?.map((game) => Game.load(game)) ?? humanGames(env);
}

export function envTitle(name: string): string {
  return (featureEnvNamed(name) ?? named(KITCHENS, name))?.title ?? "A deleted kitchen";
}

export function agentTitle(name: string): string {
  return named([...AGENTS, ...FEATURE_AGENTS], name)?.title ?? "A deleted agent";
}

function named(bundled: readonly Choice[], name: string): Choice | undefined {
  return savedItems.find(name) ?? bundled.find((row) => row.name === name);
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

function bundledAgentsIn(env: string): readonly string[] {
  return featureEnvNamed(env)?.agents ?? kitchenFacts(env).bundledAgents;
}

/** The agents that can play in an environment: the visitor's own, then the bundled ones. */
export function agentsIn(env: string): Choice[] {
  const bundled: readonly Choice[] = isKitchen(env) ? AGENTS : FEATURE_AGENTS;
  return [
    ...savedItems.agents.filter((agent) => agent.kitchen === env).reverse(),
    ...bundled.filter(({ name }) => bundledAgentsIn(env).includes(name)),
  ];
}

export function seatsIn(env: string) {
  return SEATS.slice(0, isKitchen(env) ? kitchenFacts(env).players : 1);
}

export function playerIn(seat: string): number {
  return SEATS.findIndex(({ name }) => name === seat);
}

export async function openAgent(name: string, shown: ShownEnv): Promise<Agent> {
  if (!isOwn(name)) return shown.loadAgent(name);
  const own = savedItems.find(name);
  if (own?.kind !== "agent") throw new RangeError("its agent has been deleted");
  return own.onnx ? openModel(own, shown) : shown.loadAgent(own.bytes);
}

export async function openModel({ bytes, title, choose, planes }: SavedFile, { env }: ShownEnv) {
  const { loadOnnxAgent } = await import("policygraph/onnx");
  return loadOnnxAgent(bytes, { env, name: title, choose, planes });
}

export interface Team {
  /** Takes the seat. */
  readonly agent: string;
  /** Takes every other seat. */
  readonly partner: string;
  readonly seat: string;
}

/** An agent for each seat. */
export async function openTeam(team: Team, shown: ShownEnv, use: Use): Promise<Agent[]> {
  const { players } = shown.env;
  const agent = use(await openAgent(team.agent, shown));
  const isAlone = team.partner === team.agent || players === 1;
  const partner = isAlone ? agent : use(await openAgent(team.partner, shown));
  return Array.from({ length: players }, (_, player) =>
    player === playerIn(team.seat) ? agent : partner,
  );
}
