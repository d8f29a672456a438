import type { State } from "../../base/vocabulary.js";

/** What one more predicate would bring. Log-losses are in bits per held-out decision. */
export interface Addition {
  readonly predicate: string;
  /** In plain words. */
  readonly title: string;
  /** How much it lowers the log-loss. */
  readonly gain: number;
  /** With it. */
  readonly logLoss: number;
  /** How many states there would be. */
  readonly states: number;
}

/** How often one action was taken under one value of the proposed predicate. */
export interface ProposalCase {
  readonly value: string;
  readonly action: string;
  readonly probability: number;
  readonly decisions: number;
}

/** A predicate that is worth adding, and where it would help. */
export interface Proposal extends Addition {
  /** The state in which it is missed most, and two of its values that differ there. */
  readonly situation: {
    readonly state: State;
    readonly cases: readonly [ProposalCase, ProposalCase];
  };
  readonly text: string;
}

/** A predicate that hardly helps to predict the action. */
export interface SparePredicate {
  readonly predicate: string;
  readonly title: string;
  /** What leaving it out adds to the log-loss, after those before it have gone. */
  readonly cost: number;
}

/** Which predicates are missing, and which can go. */
export interface Advice {
  /** With the predicates in use. */
  readonly logLoss: number;
  readonly states: number;
  /** Each added alone, the best first. Twelve at most, and none that chance would explain. */
  readonly proposals: readonly Proposal[];
  /** Up to three, each the best addition to those before it. */
  readonly together: readonly Addition[];
  /** These can all go at once. */
  readonly spare: readonly SparePredicate[];
  readonly text: string;
}
