/** How telling a value is: the higher, the sooner it is named. */
export type Salience = (variable: string, value: string) => number;

/** From here up, a predicate says more than which way something lies. */
export const TELLING = 4;
/** From here up, it marks a stage in the making of a soup. */
export const ROUTINE = 6;

export const kitchenSalience: Salience = (variable, value) => {
  if (variable === "held") return 7;
  if (variable.startsWith("pot_state")) return ROUTINE;
  if (value === "Interact") return 5;
  if (variable === "held_partner") return TELLING;
  if (value === "Stay") return 0;
  if (variable.startsWith("pot_pos")) return 3;
  return variable === "partner_zone" ? 1 : 2;
};

/** For a vocabulary that we know nothing of, which keeps its own order. */
export const equalSalience: Salience = () => TELLING;
