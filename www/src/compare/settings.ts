import { type NameIn, SPEEDS, type Speed } from "../../../js/ui/choices.js";
import { allKitchens, PREDICATE_SETS, type PredicateSet } from "../kitchens/choices.js";
import {
  EVALUATION_DEFAULTS,
  EVALUATION_READERS,
  type EvaluationSettings,
} from "../settings/evaluation.js";
import { oneOf, type Readers, wholeNumber } from "../settings/link.js";

/** What a stand-in goes by in a state that the graph has not seen. */
export const FALLBACKS = [
  { name: "nearest", title: "Similar states" },
  { name: "coarser", title: "Fewer predicates" },
  { name: "uniform", title: "Chance" },
] as const;

export interface CompareSettings extends EvaluationSettings {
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
  ...EVALUATION_DEFAULTS,
  fallback: "nearest",
  speed: "real",
  step: null,
};

export const READERS: Readers<CompareSettings> = {
  kitchen: oneOf(allKitchens),
  predicates: oneOf(PREDICATE_SETS),
  ...EVALUATION_READERS,
  fallback: oneOf(FALLBACKS),
  speed: oneOf(SPEEDS),
  step: wholeNumber,
};
