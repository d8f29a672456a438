import type { Vocabulary } from "policygraph";
import type { Game, Kitchen } from "policygraph/overcooked";
import { allKitchens, choiceNamed, SEATS } from "./choices.js";
import { quote } from "./link.js";
import { type CheckedSettings, DEFAULT_SETTINGS, type Settings } from "./settings.js";

export function playerIn(seat: Settings["seat"]): number {
  return SEATS.findIndex(({ name }) => name === seat);
}

/** Replaces the settings that this kitchen cannot honour, and settles which game is meant. */
export function reconcile(
  wanted: Settings,
  kitchen: Kitchen,
  games: readonly Game[],
  vocabulary: Vocabulary,
): CheckedSettings {
  const place = choiceNamed(allKitchens(), wanted.kitchen).title;
  const settings = { ...wanted };
  const notices: string[] = [];

  if (wanted.subject === "human" && games.length === 0) {
    settings.subject = "scripted";
    notices.push(`${place} has no recorded human games, so you are watching the scripted cook.`);
  }

  if (!games.some(({ id }) => id === wanted.game)) {
    const [best] = games.toSorted((a, b) => b.score - a.score);
    settings.game = best?.id ?? null;
    if (wanted.game !== null && settings.subject === "human") {
      notices.push(`${place} has no game ${quote(wanted.game)}. Its best game is shown.`);
    }
  }

  if (playerIn(wanted.seat) >= kitchen.players) {
    settings.seat = DEFAULT_SETTINGS.seat;
    notices.push(`${place} has no ${wanted.seat} cook, so you are watching ${settings.seat}.`);
  }

  const actions = vocabulary.actions.map(({ name }) => name);
  for (const key of ["when", "whyNot"] as const) {
    if (actions.includes(wanted[key])) continue;
    settings[key] = DEFAULT_SETTINGS[key];
    notices.push(`There is no action ${quote(wanted[key])}, only ${actions.join(", ")}.`);
  }
  return { settings, notices };
}
