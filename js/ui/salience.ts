// Which predicates a visitor should hear of first. Outside a kitchen, all rank the same.

import type { Vocabulary } from "policygraph";
import { salienceIn } from "policygraph/overcooked";
import type { Fact } from "./words.js";

export { salience } from "policygraph/overcooked";

/** Whether a predicate only says that there is no such thing to walk to. */
export function isOutOfReach(vocabulary: Vocabulary, { variable, value }: Fact): boolean {
  return salienceIn(vocabulary)(variable, value) === 0;
}

/** Whether a predicate says more than which way something lies. */
export function isTelling(vocabulary: Vocabulary, { variable, value }: Fact): boolean {
  return salienceIn(vocabulary)(variable, value) >= 4;
}

/** Whether a predicate marks a stage in the making of a soup. */
export function isRoutine(vocabulary: Vocabulary, variable: string): boolean {
  return salienceIn(vocabulary)(variable, "") >= 6;
}
