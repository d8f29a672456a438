// The kitchens, agents and predicates in the menus. Each `name` is also its spelling in a link.

import { kitchenNames } from "policygraph/overcooked";
import type { Choice, NameIn } from "../../../js/ui/choices.js";
import { savedItems } from "../storage/saved-items.js";

export const KITCHENS = kitchenNames.map((name) => ({
  name,
  title: name.replaceAll("_", " ").replace(/^./, (initial) => initial.toUpperCase()),
}));

/** The names are those of `loadAgent`. One row here offers an agent everywhere on the site. */
export const AGENTS = [
  { name: "ppo", title: "Self-taught (PPO)" },
  { name: "gail", title: "Imitator of people (GAIL)" },
  { name: "ppo-with-gail", title: "Imitator’s teammate (PPO)" },
  { name: "scripted", title: "Scripted cook" },
  { name: "random", title: "Random cook" },
] as const;

export const HUMAN = { name: "human", title: "A real person" } as const;

/** The bundled kitchens, then the visitor's own. */
export function allKitchens(): Choice[] {
  return [...KITCHENS, ...savedItems.kitchens];
}

/** The agents of every kitchen. */
export function allAgents(): Choice[] {
  return [...AGENTS, ...savedItems.agents];
}

export const PREDICATE_SETS = [
  { name: "D11", title: "Hands, pots and routes (D11)" },
  { name: "D12", title: "Hands, pots, routes, partner’s hands (D12)" },
  { name: "D13", title: "Hands, pots, routes, partner’s place (D13)" },
  { name: "D14", title: "All ten predicates (D14)" },
] as const;

export type PredicateSet = NameIn<typeof PREDICATE_SETS>;
