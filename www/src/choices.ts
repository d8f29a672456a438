// Everything a visitor can choose between. Each `name` is also its spelling in a link.

import { kitchenNames } from "policygraph/overcooked";
import { shelf } from "./shelf.js";

export interface Choice<Name extends string = string> {
  readonly name: Name;
  readonly title: string;
  readonly disabled?: boolean;
}

export const KITCHENS = kitchenNames.map((name) => ({
  name,
  title: name.replaceAll("_", " ").replace(/^./, (initial) => initial.toUpperCase()),
}));

/** The names are those of `loadAgent`. One row here offers an agent everywhere on the site. */
export const AGENTS = [
  { name: "ppo", title: "Self-taught (PPO)" },
  { name: "gail", title: "Imitator of people (GAIL)" },
  { name: "ppo-with-gail", title: "Imitator’s teammate (PPO)" },
  { name: "scripted", title: "Scripted cook" },
  { name: "random", title: "Random cook" },
] as const;

export const HUMAN = { name: "human", title: "A real person" } as const;

/** Whether a name is that of something a visitor made or opened. Such names are never shown. */
export function isOwn(name: string): boolean {
  return name.startsWith("own-");
}

/** The bundled kitchens, then the visitor's own. */
export function allKitchens(): Choice[] {
  return [...KITCHENS, ...shelf.kitchens];
}

/** The agents of every kitchen. */
export function allAgents(): Choice[] {
  return [...AGENTS, ...shelf.agents];
}

/** In the order of the players. */
export const SEATS = [
  { name: "blue", title: "Blue" },
  { name: "green", title: "Green" },
  { name: "orange", title: "Orange" },
  { name: "purple", title: "Purple" },
] as const;

export const PREDICATE_SETS = [
  { name: "D11", title: "Hands, pots and routes (D11)" },
  { name: "D12", title: "Hands, pots, routes, partner’s hands (D12)" },
  { name: "D13", title: "Hands, pots, routes, partner’s place (D13)" },
  { name: "D14", title: "All ten predicates (D14)" },
] as const;

/** The people played at 150 ms a step, which is too quick to read along with. */
export const SPEEDS = [
  { name: "slow", title: "Slow", stepDuration: 1000 },
  { name: "steady", title: "Steady", stepDuration: 400 },
  { name: "real", title: "Real time", stepDuration: 150 },
  { name: "fast", title: "Fast", stepDuration: 50 },
] as const;

export const QUESTIONS = [
  { name: "what", title: "What will you do?" },
  { name: "when", title: "When do you" },
  { name: "why-not", title: "Why didn’t you" },
] as const;

export type Speed = NameIn<typeof SPEEDS>;
export type PredicateSet = NameIn<typeof PREDICATE_SETS>;

export type NameIn<Table extends readonly Choice[]> = Table[number]["name"];

export function choiceNamed<Row extends Choice>(table: readonly Row[], name: Row["name"]): Row {
  const choice = table.find((row) => row.name === name);
  if (choice) return choice;
  throw new RangeError(
    isOwn(name)
      ? "Something that it needs has been deleted."
      : `There is no choice named "${name}".`,
  );
}
