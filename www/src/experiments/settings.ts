import { allKitchens, type Choice, KITCHENS, type NameIn } from "../choices.js";
import { oneOf, type Readers } from "../link.js";
import { TRIAL_DEFAULTS, TRIAL_READERS, type TrialSettings } from "../trial.js";
import { MEASURES } from "./measures.js";

const PAPER = { name: "paper", title: "The paper’s five" } as const;
/** The package lists the paper's kitchens first. */
const PAPER_KITCHENS = KITCHENS.slice(0, 5).map(({ name }) => name);

export interface ExperimentSettings extends TrialSettings {
  readonly kitchen: string;
  readonly measure: NameIn<typeof MEASURES>;
}

export function kitchenChoices(): Choice[] {
  return [PAPER, ...allKitchens()];
}

export function kitchensOf({ kitchen }: ExperimentSettings): string[] {
  return kitchen === PAPER.name ? PAPER_KITCHENS : [kitchen];
}

export const DEFAULTS: ExperimentSettings = {
  kitchen: PAPER.name,
  ...TRIAL_DEFAULTS,
  measure: "kept",
};

export const READERS: Readers<ExperimentSettings> = {
  kitchen: oneOf(kitchenChoices),
  ...TRIAL_READERS,
  measure: oneOf(MEASURES),
};
