/** How telling a value is: the higher, the sooner it is named. */
export type Salience = (variable: string, value: string) => number;

/** From here up, a predicate says more than which way something lies. */
export const TELLING = 4;
/** From here up, it marks a stage in the making of a soup. */
export const ROUTINE = 6;
