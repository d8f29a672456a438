import { COMMON } from "../settings/common.js";
import { between, optional, type SettingsOf, setting } from "../settings/link.js";
import { planReader } from "./floor-plan.js";

export const SETTINGS = {
  /** The environment: the kitchen on the board, the one that the drawing began from, or another. */
  kitchen: COMMON.env,
  /** The drawing, while it differs from that kitchen. */
  plan: optional(planReader),
  /** Null for the environment's own default. */
  steps: { ...setting<number | null>(between(1000, 100_000_000), 3_000_000), outsideKitchen: null },
  seed: COMMON.seed,
};

export type TrainSettings = SettingsOf<typeof SETTINGS>;
