// Which of a kitchen's predicates a visitor should hear of first.

import { salience } from "policygraph/overcooked";

export { salience };

/** Whether a predicate only says that there is no such thing to walk to. */
export function isOutOfReach(variable: string, value: string): boolean {
  return salience(variable, value) === 0;
}

/** Whether a predicate says more than which way something lies. */
export function isTelling(variable: string, value: string): boolean {
  return salience(variable, value) >= 4;
}

/** Whether a predicate marks a stage in the making of a soup. */
export function isRoutine(variable: string): boolean {
  return salience(variable, "") >= 6;
}
