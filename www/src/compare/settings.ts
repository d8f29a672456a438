import { SPEEDS } from "../../../js/ui/choices.js";
import { FINDING } from "../differences/settings.js";
import { allAgents } from "../kitchens/choices.js";
import { COMMON } from "../settings/common.js";
import { EVALUATION_SETTINGS } from "../settings/evaluation.js";
import { oneOf, optional, type SettingsOf, setting } from "../settings/link.js";
import { NAMES, PREDICATE_SETTINGS } from "../settings/predicates.js";

/** What a surrogate goes by in a state that the graph has not seen. */
export const FALLBACKS = [
  { name: "nearest", title: "Similar states" },
  { name: "coarser", title: "Fewer predicates" },
  { name: "uniform", title: "Chance" },
] as const;

export const MODES = [
  { name: "stand-ins", title: "An agent and its stand-ins" },
  { name: "agents", title: "Two agents" },
] as const;

export const SETTINGS = {
  mode: setting(oneOf(MODES), "stand-ins"),
  kitchen: COMMON.env,
  ...PREDICATE_SETTINGS,
  names: NAMES,
  ...EVALUATION_SETTINGS,
  fallback: setting(oneOf(FALLBACKS), "nearest"),
  speed: setting(oneOf(SPEEDS), "real"),
  step: COMMON.step,
  /** The second of two agents, and its partner. Null for the usual ones. */
  other: optional(oneOf(allAgents)),
  otherPartner: optional(oneOf(allAgents)),
  finding: FINDING,
};

export type CompareSettings = SettingsOf<typeof SETTINGS>;

/** By mode, the settings that only the other one has. A link without `mode` shows the stand-ins. */
export const UNUSED_IN = {
  "stand-ins": ["mode", "other", "otherPartner", "finding"],
  agents: [
    ...Object.keys(PREDICATE_SETTINGS),
    "names",
    "episodes",
    "reward",
    "fallback",
    "speed",
    "step",
  ],
} as const;
