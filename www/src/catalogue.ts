// Turns the names in menus and links into the package's kitchens and agents.

import type { Agent } from "policygraph";
import { Kitchen, type KitchenOptions, loadAgent } from "policygraph/overcooked";
import { AGENTS } from "./choices.js";
import { shelf } from "./shelf.js";

export function openKitchen(name: string, options?: KitchenOptions): Kitchen {
  return new Kitchen(shelf.kitchens.find((own) => own.name === name)?.layout ?? name, options);
}

export function openAgent(name: string, kitchen: Kitchen): Promise<Agent> {
  const bundled = AGENTS.find((agent) => agent.name === name);
  if (!bundled) throw new RangeError(`There is no agent named "${name}".`);
  return loadAgent(bundled.name, kitchen);
}
