// The states that an answer speaks of, to highlight in a graph.

import type { State } from "policygraph";
import type { LitStates } from "policygraph/views";
import type { Question } from "../../../js/ui/questions.js";
import { type Situation, whenIn, whyNotAt } from "../../../js/ui/situation.js";
import { phraseOf } from "../../../js/ui/words.js";
import type { GraphSettings } from "../settings/graph.js";

/** A box of the Summary pools so many states that, with all of them, every box would be lit. */
const MOST_IN_SUMMARY = 10;

/** By answer. The views skip work when they are given the same object again. */
const cache = new WeakMap<object, LitStates>();

function highlight(
  answer: object,
  label: string,
  states: () => readonly State[],
  live = false,
): LitStates {
  const known = cache.get(answer);
  const result = known?.label === label ? known : { label, states: states(), live };
  cache.set(answer, result);
  return result;
}

export function highlightedStates(
  settings: Question & GraphSettings,
  situation: Situation,
): LitStates | null {
  const { graph, neighbourhood } = situation;
  if (!graph || !neighbourhood) return null;
  const { vocabulary } = graph;

  if (settings.ask === "why-not") {
    const answer = whyNotAt(situation, graph, settings.whyNot);
    return highlight(
      answer,
      `where I would ${phraseOf(vocabulary, answer.action)}`,
      () => answer.alternatives.map(({ state }) => state),
      true,
    );
  }
  if (settings.ask === "when") {
    const answer = whenIn(graph, settings.when);
    const action = phraseOf(vocabulary, answer.action);
    return settings.view === "summary"
      ? highlight(answer, `where I most often ${action}`, () =>
          answer.states.slice(0, MOST_IN_SUMMARY),
        )
      : highlight(answer, `where I usually ${action}`, () => answer.states);
  }
  // The Here view is itself the picture of this answer.
  const [usual] = neighbourhood.actions;
  if (settings.view === "here" || settings.ask === "summary" || !usual) return null;
  return highlight(
    neighbourhood,
    "likely next",
    () => usual.successors.slice(0, 1).map(({ state }) => state),
    true,
  );
}
