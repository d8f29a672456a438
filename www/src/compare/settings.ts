import { allKitchens, PREDICATE_SETS, type PredicateSet, SPEEDS, type Speed } from "../choices.js";
import { oneOf, type Readers, wholeNumber } from "../link.js";
import { TRIAL_DEFAULTS, TRIAL_READERS, type TrialSettings } from "../trial.js";

export interface CompareSettings extends TrialSettings {
  readonly kitchen: string;
  readonly predicates: PredicateSet;
  readonly speed: Speed;
  /** The step at which the games are paused; null while they play. */
  readonly step: number | null;
}

export const DEFAULTS: CompareSettings = {
  kitchen: "cramped_room",
  predicates: "D11",
  ...TRIAL_DEFAULTS,
  speed: "real",
  step: null,
};

export const READERS: Readers<CompareSettings> = {
  kitchen: oneOf(allKitchens),
  predicates: oneOf(PREDICATE_SETS),
  ...TRIAL_READERS,
  speed: oneOf(SPEEDS),
  step: wholeNumber,
};
