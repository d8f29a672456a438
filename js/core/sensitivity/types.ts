/** The mean over episodes, with the ends of its 95% interval by Student's t. */
export interface EpisodeMean {
  readonly mean: number;
  readonly low: number;
  readonly high: number;
}

/** What was changed. It also has the fields that this environment's edits have in `testWhyNot`. */
export interface SensitivityEdit {
  /** What follows "if": `my partner were holding a dish`. */
  readonly text: string;
  readonly [field: string]: unknown;
}

/** A real state, and the same with one thing changed. */
export interface SensitivityExample<State = unknown> {
  /** Among the seed's episodes. */
  readonly episode: number;
  readonly step: number;
  readonly edit: SensitivityEdit;
  readonly state: State;
  readonly editedState: State;
  /** Of each action, by index. For an agent that only acts, 1 for the action that it took. */
  readonly probabilities: readonly number[];
  readonly editedProbabilities: readonly number[];
  readonly text: string;
}

/** How an agent reacts to one thing. */
export interface Reaction<State = unknown> {
  /** A feature's or a column's name, or one such as `partner_place`. */
  readonly name: string;
  /** For a sentence: `where my partner stands`. */
  readonly subject: string;
  /** Whether it belongs to another player. */
  readonly partner: boolean;
  /** In how many states it was changed. 0 if play showed no other value, so that nothing is known. */
  readonly trials: number;
  /** Whether its probabilities moved at all or, if it is `noisy`, by more than chance. */
  readonly reacts: boolean;
  /** The share of trials in which the likeliest choice changed. */
  readonly changes: EpisodeMean;
  /** The probability that moved to other actions: the total variation distance. */
  readonly shift: EpisodeMean;
  /** The strongest reaction. Null if there was none. */
  readonly example: SensitivityExample<State> | null;
  readonly text: string;
}

/** What `sensitivity` returns. */
export interface SensitivityAnswer<State = unknown> {
  readonly tested: true;
  /** By how often each changes the likeliest choice, the most first. */
  readonly factors: readonly Reaction<State>[];
  readonly episodes: number;
  /** How many real states were edited. */
  readonly states: number;
  /** Whether an agent of your own gave two answers for one state. Its shares are then too low. */
  readonly noisy: boolean;
  /** The seed given, or the one that was drawn. */
  readonly seed: number;
  /** It speaks first of the partner, if there is one. */
  readonly text: string;
}
