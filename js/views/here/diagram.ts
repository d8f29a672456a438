import { isHighlighted } from "../../canvas/highlight.js";
import { isTree } from "../../canvas/states.js";
import type { Successor } from "../../core/answers.js";
import { type Scope, scopeOf } from "./scope.js";
import type { HereScene } from "./view.js";
import { changeLabels, type Salience, UNKNOWN_NEXT } from "./words.js";

/** The Here view's content, before it is given a size. */
export interface Diagram {
  readonly substituted: boolean;
  readonly lanes: readonly Lane[];
  readonly outcomes: readonly Outcome[];
  readonly rows: number;
  readonly scope: Scope;
  readonly litLabel: string;
}

export interface Lane {
  readonly action: string;
  readonly phrase: string;
  /** Null if the action is never taken here, or its share is not known. */
  readonly probability: number | null;
  readonly taken: boolean;
  readonly row: number;
}

export interface Outcome {
  /** Null where the record does not say what followed. */
  readonly successor: Successor | null;
  readonly probability: number;
  readonly lane: Lane;
  /** What the successor changes, in words. Never empty. */
  readonly labels: readonly string[];
  readonly lit: boolean;
  readonly row: number;
}

/** With this many actions or fewer, each has a lane of its own, even where it is never taken. */
const FIXED_LANES = 7;

/**
 * Actions keep their places from one state to the next, and each successor sits as near to its
 * action as it can. That is what lets the eye follow the picture while a game plays.
 */
export function arrange(scene: HereScene, salience: Salience = () => 0): Diagram {
  const { neighbourhood, vocabulary, taken, lit, describe } = scene;
  // Where no decision was seen, the answer to "what" is another state's.
  const shares = neighbourhood.actions.length > 0 ? (scene.expected ?? []) : [];
  const listed = new Map(neighbourhood.actions.map((entry) => [entry.action, entry]));
  const actions = vocabulary.actions.filter(
    ({ name }) => vocabulary.actions.length <= FIXED_LANES || listed.has(name) || name === taken,
  );
  const scope = scopeOf(neighbourhood, vocabulary, describe);
  const labelsOf = (successor: Successor, siblings: readonly Successor[]) => {
    if (successor.changes.length === 0) return [scope.noChange];
    return describe && isTree(vocabulary)
      ? [describe(successor.state).label]
      : changeLabels(successor, siblings, vocabulary, salience);
  };
  const results = new Map(
    neighbourhood.actions.map(({ action, successors, unknownNext }) => {
      const known = successors.map((successor) => ({
        successor,
        probability: successor.probability,
        labels: labelsOf(successor, successors),
        lit: isHighlighted(successor.state, lit),
      }));
      const unknown = {
        successor: null,
        probability: unknownNext,
        labels: [UNKNOWN_NEXT],
        lit: false,
      };
      return [action, unknownNext > 0 ? [...known, unknown] : known];
    }),
  );
  const successorCount = [...results.values()].flat().length;
  const rows = Math.max(1, actions.length, successorCount);

  const lanes = actions.map(({ name, phrase }, index) => ({
    action: name,
    phrase,
    probability:
      (listed.get(name) ?? shares.find(({ action }) => action === name))?.probability || null,
    taken: name === taken,
    row: ((index + 0.5) * rows) / actions.length - 0.5,
  }));

  let firstFree = 0;
  let unplaced = successorCount;
  const outcomes = lanes.flatMap((lane) => {
    const successors = results.get(lane.action) ?? [];
    const wanted = Math.ceil(lane.row - (successors.length - 1) / 2);
    const start = Math.min(Math.max(wanted, firstFree), rows - unplaced);
    if (successors.length > 0) firstFree = start + successors.length;
    unplaced -= successors.length;
    return successors.map((result, index) => ({ ...result, lane, row: start + index }));
  });

  const { substituted } = neighbourhood;
  return { substituted, lanes, outcomes, rows, scope, litLabel: lit?.label ?? "" };
}
