import { isKitchen } from "../../../js/ui/envs.js";
import { KITCHEN_ONLY } from "../settings/common.js";
import { linkTo } from "../settings/link.js";
import type { Settings } from "./settings.js";

/** To the same agent and graph, beside its surrogates. */
export function compareLink(settings: Settings): string {
  const { kitchen, agent, partner, seat, seed, predicates, states, define, names } = settings;
  return linkTo(
    { page: "compare", kitchen, agent, partner, seat, seed, predicates, states, define, names },
    isKitchen(kitchen) ? [] : KITCHEN_ONLY,
  );
}
