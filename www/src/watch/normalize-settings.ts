import { PolicyGraphError, type Vocabulary } from "policygraph";
import type { Game, Kitchen } from "policygraph/overcooked";
import { kitchenTitle } from "../kitchens/registry.js";
import { quote } from "../settings/link.js";
import { normalizeTeam } from "../settings/normalize-settings.js";
import { DEFAULT_SETTINGS, type NormalizedSettings, type Settings } from "./settings.js";

/** Drops the added predicates that the kitchen does not have. */
export function normalizeExtra(wanted: Settings, kitchen: Kitchen): NormalizedSettings {
  const notices: string[] = [];
  const extra = (wanted.extra ?? []).filter((name) => {
    try {
      kitchen.predicates([name]).dispose();
      return true;
    } catch (error) {
      if (!(error instanceof PolicyGraphError) || error.code === "internal") throw error;
      notices.push(`${kitchenTitle(wanted.kitchen)} has no predicate ${quote(name)} to add.`);
      return false;
    }
  });
  return { settings: { ...wanted, extra: extra.length > 0 ? extra : null }, notices };
}

/** Replaces the settings that this kitchen cannot honour, and decides which person's game is meant. */
export function normalizeSettings(
  wanted: Settings,
  games: readonly Game[],
  vocabulary: Vocabulary,
): NormalizedSettings {
  const kitchenName = kitchenTitle(wanted.kitchen);
  const settings = { ...wanted };
  const notices: string[] = [];

  if (wanted.agent === "human" && games.length === 0) {
    settings.agent = "scripted";
    notices.push(
      `${kitchenName} has no recorded human games, so you are watching the scripted cook.`,
    );
  }

  if (settings.agent === "human" && !games.some(({ id }) => id === wanted.game)) {
    const [best] = games.toSorted((a, b) => b.score - a.score);
    settings.game = best?.id ?? null;
    if (wanted.game !== null) {
      notices.push(`${kitchenName} has no game ${quote(wanted.game)}. Its best game is shown.`);
    }
  }

  const team = normalizeTeam(settings, [wanted.kitchen]);
  Object.assign(settings, team.settings);
  notices.push(...team.notices);

  const actions = vocabulary.actions.map(({ name }) => name);
  for (const key of ["when", "whyNot"] as const) {
    if (actions.includes(wanted[key])) continue;
    settings[key] = DEFAULT_SETTINGS[key];
    notices.push(`There is no action ${quote(wanted[key])}, only ${actions.join(", ")}.`);
  }
  return { settings, notices };
}
