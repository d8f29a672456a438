// Which situations a neighbourhood's decisions come from, and how to say so.

import type { Vocabulary } from "../../base/vocabulary.js";
import { agree } from "../../canvas/highlight.js";
import { isTree, isWhole } from "../../canvas/states.js";
import { allOf, counted, listed, percent, valuesIn } from "../../canvas/words.js";
import type { Neighbourhood } from "../../core/answers.js";
import { type DescribeState, shortLabels } from "../state-words.js";

/** The words that depend on whether the state is whole, partial or unseen. */
export interface Scope {
  /** Names the state in full. */
  readonly title: string;
  /** The exact tests, where the title is approximate. */
  readonly definition: string;
  /** Says how much of the evidence is on show, and whose it is. */
  readonly caption: string;
  /** Written on the state's disc. */
  readonly mark: string;
  /** Above the successors. */
  readonly heading: string;
  /** The label of a successor that has no changes. */
  readonly noChange: string;
}

export function scopeOf(
  neighbourhood: Neighbourhood,
  vocabulary: Vocabulary,
  describe: DescribeState | undefined,
): Scope {
  const { state, nearest, shown, decisions } = neighbourhood;
  const values = valuesIn(vocabulary, state);
  const isPartial = !isWhole(vocabulary, state);
  const labels = shortLabels(vocabulary, state, describe).join(", ");
  const description = isTree(vocabulary) ? describe?.(state) : undefined;
  const clauses = listed(description?.conditions ?? values.map(({ clause }) => clause));
  const evidence = `${percent(shown)} of ${allOf(decisions, "decision")}`;
  const unchanged = description ? "the same state" : "nothing changes";
  const scope = {
    title: description ? `The state “${labels}”` : `State: ${labels}`,
    definition:
      description?.approximate && !isPartial
        ? `Exactly: ${description.conditions.join("; ")}.`
        : "",
    caption: `Showing ${evidence}`,
    mark: "here",
    heading: description ? "the next state" : "what changes next",
    // The variables that a partial state leaves open may well change.
    noChange: !isPartial ? unchanged : values.length > 0 ? "still the case" : "any state",
  };

  if (nearest) {
    const isAlone = nearest.stateCount === 1;
    const all = `the ${isAlone ? "most similar state" : counted(nearest.stateCount, "most similar state")}`;
    // Without pooling, `state` is one of the nearest states. With it, it is the unseen one.
    if (nearest.states.some((near) => agree(state, near.state))) {
      return {
        ...scope,
        title: `In place of an unseen state: ${labels}`,
        caption: `Unseen, so ${isAlone ? "" : "one of "}${all}: ${evidence}`,
        mark: "near",
      };
    }
    return {
      ...scope,
      title: `Unseen state: ${labels}`,
      caption: `Unseen, so ${all}: ${evidence}`,
      mark: "near",
      heading: "what differs next",
    };
  }
  if (!isPartial) return scope;

  const situations = clauses ? `situations where ${clauses}` : "situations";
  return {
    ...scope,
    title: `All ${situations}`,
    caption: `Showing ${evidence} in all ${situations}`,
    mark: "all",
  };
}
