import type { Vocabulary } from "../../base/vocabulary.js";

/** The rank of every predicate that is not one of the paper's. */
const ORDINARY = 4;

const KITCHEN_ACTIONS = /^(top|bottom|up|down|right|left|stay|interact)$/;
const WAY_TO_POT = /^(pot_pos|ACTION2NEAREST)\((Pot|POT)\d+\)$/;
const WAY_TO_OTHER = /^((onion|tomato|soup|dish|service)_pos|ACTION2NEAREST\(\w+\))$/;

/**
 * How telling one of a kitchen's predicates is, for naming the most telling first. From 6 up it marks
 * a stage in the making of a soup, from 4 up it says more than which way something lies, and at 0 it
 * only says that no such thing is in reach. It knows the published graphs' spelling too.
 */
export function salience(variable: string, value: string): number {
  if (/^(held|HELD_PLAYER)$/.test(variable)) return 7;
  if (/^pot_state(\(pot\d+\))?$/i.test(variable)) return 6;
  if (/^(partner_zone|PARTNER_POSITION)$/.test(variable)) return 1;
  const isPot = WAY_TO_POT.test(variable);
  if (!isPot && !WAY_TO_OTHER.test(variable)) return ORDINARY;
  if (/^interact$/i.test(value)) return 5;
  if (/^stay$/i.test(value)) return 0;
  return isPot ? 3 : 2;
}

/**
 * `salience` for a graph whose actions are a cook's. In any other graph every predicate has rank 4,
 * whatever its name.
 */
export function salienceIn({ actions }: Vocabulary): (variable: string, value: string) => number {
  const names = actions.map(({ name }) => name.toLowerCase());
  const isCook = names.includes("interact") && names.every((name) => KITCHEN_ACTIONS.test(name));
  return isCook ? salience : () => ORDINARY;
}
