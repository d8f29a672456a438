/**
 * How telling one of a kitchen's predicates is, for naming the most telling first. From 6 up it marks
 * a stage in the making of a soup, from 4 up it says more than which way something lies, and at 0 it
 * only says that no such thing is in reach. It knows the published graphs' spelling too.
 */
export function salience(variable: string, value: string): number {
  if (/^(held|HELD_PLAYER)$/.test(variable)) return 7;
  if (/^pot_state/i.test(variable)) return 6;
  if (
    !/^(held_partner|partner_zone|\w+_pos\b|ACTION2NEAREST|HELD_PARTNER|PARTNER_POSITION)/.test(
      variable,
    )
  )
    return 4;
  if (/^interact$/i.test(value)) return 5;
  if (/^held_partner$/i.test(variable)) return 4;
  if (/^stay$/i.test(value)) return 0;
  if (/^(pot_pos|ACTION2NEAREST\(POT)/.test(variable)) return 3;
  return /^partner_/i.test(variable) ? 1 : 2;
}
