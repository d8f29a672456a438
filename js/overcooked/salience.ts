/**
 * How telling one of a kitchen's predicates is, for naming the most telling first. From 6 up it marks
 * a stage in the making of a soup, from 4 up it says more than which way something lies, and at 0 it
 * only says that no such thing is in reach.
 */
export function salience(variable: string, value: string): number {
  if (variable === "held") return 7;
  if (variable.startsWith("pot_state")) return 6;
  if (!/^(held_partner|partner_zone|\w+_pos\b)/.test(variable)) return 4;
  if (value === "Interact") return 5;
  if (variable === "held_partner") return 4;
  if (value === "Stay") return 0;
  if (variable.startsWith("pot_pos")) return 3;
  return variable === "partner_zone" ? 1 : 2;
}
