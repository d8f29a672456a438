// The environments, agents and predicates in the menus. Each `name` is also its spelling in a link.

import { kitchenNames } from "policygraph/overcooked";
import type { Choice, NameIn } from "../../../js/ui/choices.js";
import { FEATURE_ENVS } from "../../../js/ui/envs.js";
import { savedItems } from "../storage/saved-items.js";

export const KITCHENS = kitchenNames.map((name) => ({
  name,
  title: name.replaceAll("_", " ").replace(/^./, (initial) => initial.toUpperCase()),
}));

/** The names are those of `loadAgent`. One row here offers a cook everywhere on the site. */
export const AGENTS = [
  { name: "ppo", title: "Self-taught (PPO)" },
  { name: "gail", title: "Imitator of people (GAIL)" },
  { name: "ppo-with-gail", title: "Imitator’s teammate (PPO)" },
  { name: "scripted", title: "Scripted cook" },
  { name: "random", title: "Random cook" },
] as const;

/** The same for the other environments. */
export const FEATURE_AGENTS = [
  AGENTS[0],
  { name: "ppo-early", title: "Half-trained (PPO)" },
  { name: "random", title: "Random play" },
] as const;

export const HUMAN = { name: "human", title: "A real person" } as const;

/** The bundled kitchens, then the visitor's own. */
export function allKitchens(): Choice[] {
  return [...KITCHENS, ...savedItems.kitchens];
}

/** The kitchens and the other environments, each under a heading. */
export function allEnvs(): Choice[] {
  const under = (group: string, rows: readonly Choice[]) => rows.map((row) => ({ ...row, group }));
  return [...under("Kitchens", allKitchens()), ...under("From Gymnasium", FEATURE_ENVS)];
}

/** The agents of every environment. */
export function allAgents(): Choice[] {
  return [...AGENTS, FEATURE_AGENTS[1], ...savedItems.agents];
}

export const PREDICATE_SETS = [
  { name: "D11", title: "Hands, pots and routes (D11)" },
  { name: "D12", title: "Hands, pots, routes, partner’s hands (D12)" },
  { name: "D13", title: "Hands, pots, routes, partner’s place (D13)" },
  { name: "D14", title: "All ten predicates (D14)" },
] as const;

export type PredicateSet = NameIn<typeof PREDICATE_SETS>;
