import { type NameIn, QUESTIONS } from "../../../js/ui/choices.js";
import type { Question } from "../../../js/ui/questions.js";
import { allKitchens, PREDICATE_SETS, type PredicateSet } from "../kitchens/choices.js";
import {
  EVALUATION_DEFAULTS,
  EVALUATION_READERS,
  type EvaluationSettings,
} from "../settings/evaluation.js";
import { GRAPH_DEFAULTS, GRAPH_READERS, type GraphSettings } from "../settings/graph.js";
import { between, oneOf, type Readers } from "../settings/link.js";
import { type StateSetting, stateReader } from "../settings/state.js";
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
    Question,
    StateSetting,
    Pick<EvaluationSettings, "partner" | "seat" | "seed" | "episodes"> {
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
  episodes: EVALUATION_DEFAULTS.episodes,
  graph: "partner",
  ask: "what",
  when: "Interact",
  whyNot: "Interact",
  state: null,
  ...GRAPH_DEFAULTS,
};

const { partner, seat, seed, episodes } = EVALUATION_READERS;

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
