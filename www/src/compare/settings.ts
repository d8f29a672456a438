import {
  allKitchens,
  type NameIn,
  PREDICATE_SETS,
  type PredicateSet,
  SPEEDS,
  type Speed,
} from "../choices.js";
import { oneOf, type Readers, wholeNumber } from "../link.js";
import { TRIAL_DEFAULTS, TRIAL_READERS, type TrialSettings } from "../trial.js";

/** What a stand-in goes by in a state that the graph has not seen. */
export const FALLBACKS = [
  { name: "nearest", title: "Similar states" },
  { name: "coarser", title: "Fewer predicates" },
  { name: "uniform", title: "Chance" },
] as const;

export interface CompareSettings extends TrialSettings {
  readonly kitchen: string;
  readonly predicates: PredicateSet;
  readonly fallback: NameIn<typeof FALLBACKS>;
  readonly speed: Speed;
  /** The step at which the games are paused; null while they play. */
  readonly step: number | null;
}

export const DEFAULTS: CompareSettings = {
  kitchen: "cramped_room",
  predicates: "D11",
  ...TRIAL_DEFAULTS,
  fallback: "nearest",
  speed: "real",
  step: null,
};

export const READERS: Readers<CompareSettings> = {
  kitchen: oneOf(allKitchens),
  predicates: oneOf(PREDICATE_SETS),
  ...TRIAL_READERS,
  fallback: oneOf(FALLBACKS),
  speed: oneOf(SPEEDS),
  step: wholeNumber,
};
