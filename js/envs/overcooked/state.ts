/** Column, then row, from the top-left corner. */
export type Position = readonly [x: number, y: number];

/** What a soup is made of. */
export type Ingredient = "onion" | "tomato";

/** An ingredient or an empty dish. */
export interface PlainObject {
  readonly name: Ingredient | "dish";
  readonly position: Position;
}

/** A soup, in a pot or in a dish. */
export interface Soup {
  readonly name: "soup";
  readonly position: Position;
  readonly _ingredients: readonly { name: Ingredient; position: Position }[];
  /** -1 until cooking starts. */
  readonly cooking_tick: number;
  readonly _cooking_tick: number;
  /** -1 until cooking starts. */
  readonly cook_time: number;
  readonly is_cooking: boolean;
  readonly is_ready: boolean;
  readonly is_idle: boolean;
}

/** Anything that is held, or lies on a counter or in a pot. */
export type KitchenObject = PlainObject | Soup;

/** One player in a state. */
export interface Cook {
  readonly position: Position;
  /** One step in the direction faced: `[0, -1]` is up. */
  readonly orientation: Position;
  readonly held_object: KitchenObject | null;
}

/** A recipe that pays. */
export interface Order {
  readonly ingredients: readonly Ingredient[];
}

/** A moment of a game, in Overcooked-AI's JSON form. */
export interface KitchenState {
  readonly players: readonly Cook[];
  /** What lies on counters and in pots. */
  readonly objects: readonly KitchenObject[];
  readonly all_orders: readonly Order[];
  readonly bonus_orders: readonly Order[];
  readonly timestep: number;
}

/** An object as `reset` reads it. */
export interface KitchenObjectInput {
  readonly name: string;
  readonly position?: readonly number[];
  readonly _ingredients?: readonly { name: string }[];
  readonly cooking_tick?: number;
}

/**
 * A state as `reset` reads it: the JSON form, in which orders default to the kitchen's, or the
 * one-line form of a graph's examples.
 */
export type KitchenStateInput =
  | string
  | {
      readonly players: readonly {
        position: readonly number[];
        orientation: readonly number[];
        held_object?: KitchenObjectInput | null;
      }[];
      readonly objects?: readonly KitchenObjectInput[];
      readonly all_orders?: readonly { ingredients: readonly string[] }[];
      readonly bonus_orders?: readonly { ingredients: readonly string[] }[];
      readonly timestep?: number;
      /** For the predicate `previous_action`, by player. By default everyone stayed. */
      readonly previous_actions?: readonly number[] | null;
    };
