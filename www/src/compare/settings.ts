import { allKitchens, PREDICATE_SETS, SPEEDS } from "../choices.js";
import { oneOf, type Readers, wholeNumber } from "../link.js";
import type { Settings } from "../settings.js";
import { TRIAL_DEFAULTS, TRIAL_READERS, type TrialSettings } from "../trial.js";

export type CompareSettings = TrialSettings &
  Pick<Settings, "kitchen" | "predicates" | "speed" | "step">;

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
