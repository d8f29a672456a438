import type { Choice } from "../../../js/ui/choices.js";
import { allKitchens, KITCHENS } from "../kitchens/choices.js";
import { EVALUATION_SETTINGS } from "../settings/evaluation.js";
import { oneOf, type SettingsOf, setting } from "../settings/link.js";
import { MEASURES } from "./measures.js";

const PAPER = { name: "paper", title: "The paper’s five" } as const;
/** The package lists the paper's kitchens first. */
const PAPER_KITCHENS = KITCHENS.slice(0, 5).map(({ name }) => name);

export const SETTINGS = {
  kitchen: setting(oneOf(kitchenChoices), PAPER.name),
  ...EVALUATION_SETTINGS,
  measure: setting(oneOf(MEASURES), "kept"),
};

export type ExperimentSettings = SettingsOf<typeof SETTINGS>;

export function kitchenChoices(): Choice[] {
  return [PAPER, ...allKitchens()];
}

export function kitchensOf({ kitchen }: ExperimentSettings): string[] {
  return kitchen === PAPER.name ? PAPER_KITCHENS : [kitchen];
}
