import { COMMON } from "../settings/common.js";
import { between, optional, type SettingsOf, setting } from "../settings/link.js";
import { planReader } from "./floor-plan.js";

export const SETTINGS = {
  /** The kitchen on the drawing board, or the one that the drawing began from. */
  kitchen: COMMON.kitchen,
  /** The drawing, while it differs from that kitchen. */
  plan: optional(planReader),
  steps: setting(between(1000, 100_000_000), 3_000_000),
  seed: COMMON.seed,
};

export type TrainSettings = SettingsOf<typeof SETTINGS>;
