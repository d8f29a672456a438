import { SPEEDS } from "../../../js/ui/choices.js";
import { COMMON } from "../settings/common.js";
import { EVALUATION_SETTINGS } from "../settings/evaluation.js";
import { oneOf, type SettingsOf, setting } from "../settings/link.js";
import { NAMES, PREDICATE_SETTINGS } from "../settings/predicates.js";

/** What a surrogate goes by in a state that the graph has not seen. */
export const FALLBACKS = [
  { name: "nearest", title: "Similar states" },
  { name: "coarser", title: "Fewer predicates" },
  { name: "uniform", title: "Chance" },
] as const;

export const SETTINGS = {
  kitchen: COMMON.env,
  ...PREDICATE_SETTINGS,
  names: NAMES,
  ...EVALUATION_SETTINGS,
  fallback: setting(oneOf(FALLBACKS), "nearest"),
  speed: setting(oneOf(SPEEDS), "real"),
  step: COMMON.step,
};

export type CompareSettings = SettingsOf<typeof SETTINGS>;
