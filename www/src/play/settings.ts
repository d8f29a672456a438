import {
  allKitchens,
  type NameIn,
  PREDICATE_SETS,
  type PredicateSet,
  QUESTIONS,
} from "../choices.js";
import { between, oneOf, type Readers } from "../link.js";
import { GRAPH_DEFAULTS, GRAPH_READERS, type GraphSettings } from "../parts/graph-settings.js";
import type { Asking } from "../parts/questions.js";
import { type StateSetting, stateReader } from "../state-link.js";
import { TRIAL_DEFAULTS, TRIAL_READERS, type TrialSettings } from "../trial.js";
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

export interface PlaySettings
  extends GraphSettings,
    Asking,
    StateSetting,
    Pick<TrialSettings, "partner" | "seat" | "seed" | "episodes"> {
  readonly kitchen: string;
  readonly predicates: PredicateSet;
  readonly pace: NameIn<typeof PACES>;
  /** The length of a game. */
  readonly steps: number;
  /** Whose graph is shown and asked. */
  readonly graph: NameIn<typeof SPEAKERS>;
}

export const DEFAULTS: PlaySettings = {
  kitchen: "cramped_room",
  partner: "ppo-with-gail",
  seat: "blue",
  pace: "relaxed",
  steps: 200,
  predicates: "D11",
  seed: 1,
  episodes: TRIAL_DEFAULTS.episodes,
  graph: "partner",
  ask: "what",
  when: "Interact",
  whyNot: "Interact",
  state: null,
  ...GRAPH_DEFAULTS,
};

const { partner, seat, seed, episodes } = TRIAL_READERS;

export const READERS: Readers<PlaySettings> = {
  kitchen: oneOf(allKitchens),
  partner,
  seat,
  pace: oneOf(PACES),
  steps: between(1, LONGEST_GAME),
  predicates: oneOf(PREDICATE_SETS),
  seed,
  episodes,
  graph: oneOf(SPEAKERS),
  ask: oneOf(QUESTIONS),
  when: oneOf(ACTIONS),
  whyNot: oneOf(ACTIONS),
  state: stateReader,
  ...GRAPH_READERS,
};
