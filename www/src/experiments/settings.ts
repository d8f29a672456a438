import type { Choice, NameIn } from "../../../js/ui/choices.js";
import { allKitchens, KITCHENS } from "../kitchens/choices.js";
import {
  EVALUATION_DEFAULTS,
  EVALUATION_READERS,
  type EvaluationSettings,
} from "../settings/evaluation.js";
import { oneOf, type Readers } from "../settings/link.js";
import { MEASURES } from "./measures.js";

const PAPER = { name: "paper", title: "The paper’s five" } as const;
/** The package lists the paper's kitchens first. */
const PAPER_KITCHENS = KITCHENS.slice(0, 5).map(({ name }) => name);

export interface ExperimentSettings extends EvaluationSettings {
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
  ...EVALUATION_DEFAULTS,
  measure: "kept",
};

export const READERS: Readers<ExperimentSettings> = {
  kitchen: oneOf(kitchenChoices),
  ...EVALUATION_READERS,
  measure: oneOf(MEASURES),
};
