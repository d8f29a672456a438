// The rows of menus. Each `name` is also its spelling in a link or an attribute.

export interface Choice<Name extends string = string> {
  readonly name: Name;
  readonly title: string;
  readonly disabled?: boolean;
  /** The heading that it stands under. The rows of a group are neighbours. */
  readonly group?: string;
}

export type NameIn<Table extends readonly Choice[]> = Table[number]["name"];

export function choiceNamed<Row extends Choice>(table: readonly Row[], name: Row["name"]): Row {
  const choice = table.find((row) => row.name === name);
  if (!choice) throw new RangeError(`There is no choice named "${name}".`);
  return choice;
}

/** In the order of the players. */
export const SEATS = [
  { name: "blue", title: "Blue" },
  { name: "green", title: "Green" },
  { name: "orange", title: "Orange" },
  { name: "purple", title: "Purple" },
] as const;

export const VIEWS = [
  { name: "here", title: "Here" },
  { name: "summary", title: "Summary" },
  { name: "map", title: "Map" },
  { name: "whole", title: "Whole graph" },
] as const;

/**
 * `stepDuration` is for kitchens, where the people played at 150 ms a step, which is too quick to read
 * along with. Elsewhere `rate` is the share of real time, and 0 means one step at a time.
 */
export const SPEEDS = [
  { name: "slow", title: "Slow", stepDuration: 1000, rate: 0 },
  { name: "steady", title: "Steady", stepDuration: 400, rate: 0.5 },
  { name: "real", title: "Real time", stepDuration: 150, rate: 1 },
  { name: "fast", title: "Fast", stepDuration: 50, rate: 3 },
] as const;

export const QUESTIONS = [
  { name: "what", title: "What will you do?" },
  { name: "when", title: "When do you" },
  { name: "why-not", title: "Why didn’t you" },
  { name: "summary", title: "Your rules?" },
] as const;

export type Speed = NameIn<typeof SPEEDS>;

export type ViewName = NameIn<typeof VIEWS>;
