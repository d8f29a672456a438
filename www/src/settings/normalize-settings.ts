import { SEATS } from "../../../js/ui/choices.js";
import { isKitchen } from "../../../js/ui/envs.js";
import { HUMAN } from "../kitchens/choices.js";
import { agentsIn, agentTitle, envTitle, seatsIn } from "../kitchens/registry.js";
import { savedItems } from "../storage/saved-items.js";
import { COMMON } from "./common.js";
import type { Normalized } from "./link.js";

interface Seating {
  readonly agent?: string;
  readonly partner: string;
  readonly seat: string;
}

/** Replaces the agents and the seat that any of the environments does not have. */
export function normalizeTeam<Settings extends Seating>(
  wanted: Settings,
  envs: readonly string[],
): Normalized<Settings> {
  let settings = wanted;
  const notices = new Set<string>();
  for (const env of envs) {
    const title = envTitle(env);
    const agents = agentsIn(env);
    if (!isKitchen(env))
      settings = { ...settings, partner: COMMON.partner.byDefault, seat: SEATS[0].name };
    for (const role of ["agent", "partner"] as const) {
      const name = settings[role];
      const [first] = agents;
      if (!name || !first || [HUMAN, ...agents].some((agent) => agent.name === name)) continue;
      settings = { ...settings, [role]: first.name };
      // Beside a person, the partner is a person too, and the setting is out of sight.
      if (wanted.agent === HUMAN.name) continue;
      notices.add(`${absence(name, title)} “${first.title}” steps in.`);
    }
    if (!seatsIn(env).some(({ name }) => name === settings.seat)) {
      notices.add(`${title} has no ${settings.seat} cook, so the seat is ${SEATS[0].name}.`);
      settings = { ...settings, seat: SEATS[0].name };
    }
  }
  return { settings, notices: [...notices] };
}

/** Why an agent cannot play in an environment. */
function absence(agent: string, title: string): string {
  return savedItems.isDeleted(agent)
    ? "That agent has been deleted."
    : `“${agentTitle(agent)}” was not trained in ${title}.`;
}
