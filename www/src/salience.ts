// Which of a kitchen's predicates a visitor should hear of first.

/** Whether a predicate only says that there is no such thing to walk to. */
export function isOutOfReach(variable: string, value: string): boolean {
  return variable.includes("_pos") && value === "Stay";
}

/** The higher, the more telling. */
export function salience(variable: string, value: string): number {
  if (variable === "held") return 7;
  if (variable.startsWith("pot_state")) return 6;
  if (value === "Interact") return 5;
  if (variable === "held_partner") return 4;
  if (isOutOfReach(variable, value)) return 0;
  if (variable.startsWith("pot_pos")) return 3;
  return variable === "partner_zone" ? 1 : 2;
}

/** Whether a predicate says more than which way something lies. */
export function isTelling(variable: string, value: string): boolean {
  return salience(variable, value) >= 4;
}

/** Whether a predicate marks a stage in the making of a soup. */
export function isRoutine(variable: string): boolean {
  return variable === "held" || variable.startsWith("pot_state");
}
