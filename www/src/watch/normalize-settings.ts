import { PolicyGraphError } from "policygraph";
import { Kitchen } from "policygraph/overcooked";
import { isKitchen } from "../../../js/ui/envs.js";
import type { Env } from "../../../js/ui/shown-env.js";
import { envTitle } from "../kitchens/registry.js";
import { quote } from "../settings/link.js";
import { normalizeTeam } from "../settings/normalize-settings.js";
import {
  choosesEpisode,
  DEFAULT_SETTINGS,
  type NormalizedSettings,
  panelsFor,
  type Settings,
} from "./settings.js";
import type { Subject } from "./subject.js";

/** Drops the added predicates that the kitchen does not have. Found ones choose among them all. */
export function normalizeExtra(wanted: Settings, env: Env): NormalizedSettings {
  if (!(env instanceof Kitchen) || wanted.predicates === "found") {
    return { settings: { ...wanted, extra: null }, notices: [] };
  }
  const notices: string[] = [];
  const extra = (wanted.extra ?? []).filter((name) => {
    try {
      env.predicates([name]).dispose();
      return true;
    } catch (error) {
      if (!(error instanceof PolicyGraphError) || error.code === "internal") throw error;
      notices.push(`${envTitle(wanted.kitchen)} has no predicate ${quote(name)} to add.`);
      return false;
    }
  });
  return { settings: { ...wanted, extra: extra.length > 0 ? extra : null }, notices };
}

/** Replaces the people, agents and seat that the environment does not have. */
export function normalizeCast(wanted: Settings, hasGames: boolean): NormalizedSettings {
  const { kitchen } = wanted;
  if (wanted.agent !== "human" || hasGames) return normalizeTeam(wanted, [kitchen]);
  const [agent, title] = isKitchen(kitchen)
    ? ["scripted", "games, so you are watching the scripted cook"]
    : ["ppo", "play, so you are watching the self-taught agent"];
  const { settings, notices } = normalizeTeam({ ...wanted, agent, game: null }, [kitchen]);
  return {
    settings,
    notices: [`${envTitle(kitchen)} has no recorded human ${title}.`, ...notices],
  };
}

/** Replaces the actions and panels that the subject lacks, and decides which episode is meant. */
export function normalizeSettings(wanted: Settings, subject: Subject): NormalizedSettings {
  const { shown, episodes, run, vocabulary } = subject;
  const settings = { ...wanted };
  const notices: string[] = [];

  if (choosesEpisode(wanted) && !episodes.some(({ id }) => id === wanted.game)) {
    const [first] = run ? episodes : episodes.toSorted((a, b) => b.score - a.score);
    settings.game = first?.id ?? null;
    if (wanted.game !== null) {
      const { episode } = shown.words;
      const lack = `${envTitle(wanted.kitchen)} has no ${episode} ${quote(wanted.game)}`;
      notices.push(`${lack}. Its ${run ? "first" : "best"} ${episode} is shown.`);
    }
  }
  if (!panelsFor(wanted).some(({ name }) => name === wanted.more)) settings.more = null;

  const actions = vocabulary.actions.map(({ name }) => name);
  for (const key of ["when", "whyNot"] as const) {
    if (actions.includes(wanted[key])) continue;
    settings[key] = shown.defaultAction;
    if (wanted[key] === DEFAULT_SETTINGS[key]) continue;
    notices.push(`There is no action ${quote(wanted[key])}, only ${actions.join(", ")}.`);
  }
  return { settings, notices };
}
