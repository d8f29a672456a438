import { FINDING } from "../differences/settings.js";
import { allAgents } from "../kitchens/choices.js";
import { COMMON } from "../settings/common.js";
import { EVALUATION_SETTINGS } from "../settings/evaluation.js";
import { GRAPH_SETTINGS } from "../settings/graph.js";
import { between, oneOf, optional, type SettingsOf, setting } from "../settings/link.js";
import { ACTIONS } from "./actions.js";

/** In milliseconds a step. Without a duration, the kitchen moves only when the visitor does. */
export const PACES = [
  { name: "turns", title: "Waits for my move", stepDuration: null },
  { name: "relaxed", title: "Relaxed", stepDuration: 300 },
  { name: "real", title: "As in the real study", stepDuration: 150 },
] as const;

export const SPEAKERS = [
  { name: "partner", title: "Your partner’s graph" },
  { name: "you", title: "Your graph" },
] as const;

/** Replaying a longer game would stall the page. */
export const LONGEST_GAME = 2000;

export const SETTINGS = {
  kitchen: COMMON.kitchen,
  partner: setting(oneOf(allAgents), "ppo-with-gail"),
  seat: COMMON.seat,
  pace: setting(oneOf(PACES), "relaxed"),
  /** The length of a game. */
  steps: setting(between(1, LONGEST_GAME), 200),
  predicates: COMMON.predicates,
  seed: COMMON.seed,
  episodes: EVALUATION_SETTINGS.episodes,
  /** Whose graph is shown and asked. */
  graph: setting(oneOf(SPEAKERS), "partner"),
  ask: COMMON.ask,
  when: setting(oneOf<string>(ACTIONS), "Interact"),
  whyNot: setting(oneOf<string>(ACTIONS), "Interact"),
  state: COMMON.state,
  ...GRAPH_SETTINGS,
  /** The agent that the visitor's games are compared with. */
  other: optional(oneOf(allAgents)),
  finding: FINDING,
};

export type PlaySettings = SettingsOf<typeof SETTINGS>;
