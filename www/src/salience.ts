// Which of a kitchen's predicates a visitor should hear of first.

/** Whether a predicate only says that there is no such thing to walk to. */
export function isOutOfReach(variable: string, value: string): boolean {
  return variable.includes("_pos") && value === "Stay";
}

/** The higher, the more telling. */
export function salience(variable: string, value: string): number {
  if (variable === "held") return 6;
  if (variable.startsWith("pot_state")) return 5;
  if (value === "Interact") return 4;
  if (variable === "held_partner") return 3;
  if (isOutOfReach(variable, value)) return 0;
  return variable === "partner_zone" ? 1 : 2;
}

/** Whether a predicate says more than which way something lies. */
export function isTelling(variable: string, value: string): boolean {
  return salience(variable, value) >= 3;
}
