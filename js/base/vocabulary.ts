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
