import { allKitchens } from "../kitchens/choices.js";
import { between, oneOf, type Readers, wholeNumber } from "../settings/link.js";
import { planReader } from "./floor-plan.js";

export interface TrainSettings {
  /** The kitchen on the drawing board, or the one that the drawing began from. */
  readonly kitchen: string;
  /** The drawing, while it differs from that kitchen. */
  readonly plan: string | null;
  readonly steps: number;
  readonly seed: number;
}

export const DEFAULTS: TrainSettings = {
  kitchen: "cramped_room",
  plan: null,
  steps: 3_000_000,
  seed: 1,
};

export const READERS: Readers<TrainSettings> = {
  kitchen: oneOf(allKitchens),
  plan: planReader,
  steps: between(1000, 100_000_000),
  seed: wholeNumber,
};
