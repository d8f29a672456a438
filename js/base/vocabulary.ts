/** A state, whole or partial: the value of each variable. */
export type State = Readonly<Record<string, string>>;

/**
 * A state as an object, or as text such as `held(Key), door(Front;Open)`. A number is
 * binned where its variable has cuts. Null and NaN are the value named "".
 */
export type StateInput = Readonly<Record<string, string | number | boolean | null>> | string;

/** An action's name or index. */
export type ActionInput = string | number;

/** The same, or a pair such as `[0, -1]` where the environment spells its moves so. */
export type ActionOrPair = ActionInput | readonly number[];

/** The variables and actions that a graph speaks of, with plain words for each. */
export interface Vocabulary {
  readonly variables: readonly Variable[];
  readonly actions: readonly Action[];
  /** What learned or defined variables are derived from. Other graphs have none. */
  readonly columns?: readonly Column[];
}

/** One part of an observation, or something that you defined from those. */
export interface Column {
  readonly name: string;
  /** For a chip or an axis: `pole's angle` */
  readonly title: string;
  /** For a sentence: `the pole's angle` */
  readonly subject: string;
  readonly kind: "number" | "flag" | "category";
  readonly unit?: string;
  /** A category's values, or the words for a flag's 0 and 1. */
  readonly values?: readonly Value[];
  /** How it was defined. */
  readonly expression?: string;
}

/** A learned predicate: one test of a decision tree. A state has only the tests on its path. */
export interface Test {
  /** The earlier variable and value that lead here, by their positions. Null for the first. */
  readonly parent: readonly [variable: number, value: number] | null;
  readonly question:
    | {
        readonly atLeast: {
          readonly terms: readonly (readonly [column: string, weight: number])[];
          readonly threshold: number;
        };
      }
    | { readonly is: { readonly column: string; readonly value: string } };
  /** For `no` and `yes`: roughly what sets the observations that get there apart. */
  readonly mostly: readonly [no: string, yes: string];
  /** True once `reword` has named its answers. */
  readonly named?: boolean;
}

/** Real observations, with what the agent did there. */
export interface Observations {
  readonly columns: readonly Column[];
  /** A number for each column. A category is its position among the column's values. */
  readonly rows: readonly (readonly (number | null)[])[];
  /** By row, a position among the graph's actions. */
  readonly actions: readonly number[];
  /** The first so many rows are one episode in order. */
  readonly path: number;
}

/** One thing that a state tells. */
export interface Variable {
  /** `door(Front)` */
  readonly name: string;
  /** `Front door` */
  readonly title: string;
  readonly values: readonly Value[];
  /** For a number: n cuts make the first n + 1 values its bins. A cut begins a bin. */
  readonly cuts?: readonly number[];
  /** For a learned predicate, whose values are `no`, `yes` and `not asked`. */
  readonly test?: Test;
}

/** One value that a variable can have. */
export interface Value {
  /** `Open` */
  readonly name: string;
  /** A few words for a chip or a picture: `front door open` */
  readonly label: string;
  /** Part of a sentence: `the front door is open` */
  readonly clause: string;
}

/** One thing that the agent can do. */
export interface Action {
  /** `Top` */
  readonly name: string;
  /** What follows "I will": `go up` */
  readonly phrase: string;
  /** The number to play, for a bin of a continuous action or an action that was given a name. */
  readonly value?: number;
  /** For a joint action with such bins: the number to play for each part. */
  readonly values?: readonly number[];
}
