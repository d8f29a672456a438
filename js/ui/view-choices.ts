// Which views and colours suit a graph.

import type { Observations, PolicyGraph, Vocabulary } from "policygraph";
import type { NodeColour } from "policygraph/views";
import { KINDS } from "../canvas/palette.js";
import { numberColumns } from "../canvas/states.js";
import { type Choice, VIEWS, type ViewName } from "./choices.js";
import { featureEnvNamed } from "./envs.js";
import { routineVariables } from "./salience.js";

export { isTree, isWhole } from "../canvas/states.js";

const BY_VARIABLE = "variable:";
/** Those of a tree's first three levels, if it grew evenly. */
const MOST_TESTS_OFFERED = 7;

/** Each read of a graph's observations copies them out of the engine. */
const ownObservations = new WeakMap<PolicyGraph, Observations | null>();

/** Those offered, if they have every column that the graph uses, and otherwise the graph's own. */
export function observationsFor(graph: PolicyGraph, offered?: Observations | null) {
  const isOffered = ({ name }: { name: string }) => offered?.columns.some((it) => it.name === name);
  if (offered && (graph.vocabulary.columns ?? []).every(isOffered)) return offered;
  if (!ownObservations.has(graph)) ownObservations.set(graph, graph.observations);
  return ownObservations.get(graph);
}

export function axisChoices(graph: PolicyGraph, offered?: Observations | null): readonly Choice[] {
  return numberColumns(graph.vocabulary, observationsFor(graph, offered));
}

/** A graph without numbers has no Map. */
export function viewsOf(graph: PolicyGraph, offered?: Observations | null): Choice<ViewName>[] {
  return VIEWS.filter(({ name }) => name !== "map" || axisChoices(graph, offered).length > 0);
}

/** Each `name` is the spelling in a link or an attribute. */
export function colourChoices(vocabulary: Vocabulary, chosen: string): Choice[] {
  const variables = vocabulary.variables.filter(
    ({ name, values, test }, at) =>
      BY_VARIABLE + name === chosen || (test ? at < MOST_TESTS_OFFERED : values.length <= KINDS),
  );
  return [
    { name: "action", title: "Colour: usual action" },
    ...variables.map(({ name, title }) => ({
      name: BY_VARIABLE + name,
      title: `Colour: ${title}`,
    })),
  ];
}

/** What the Whole graph's tab opens with: the usual action, except in a kitchen. */
export function naturalColour({ vocabulary }: PolicyGraph): string | null {
  return routineVariables(vocabulary).length > 0 ? null : "action";
}

/**
 * The choice, if the graph has it. The default is the usual action, except for the kinds of graph
 * that released links can name, which keep their first variable.
 */
export function colourOf({ vocabulary, sources }: PolicyGraph, chosen?: string | null): string {
  const names = vocabulary.variables.map(({ name }) => BY_VARIABLE + name);
  if (chosen && ["action", ...names].includes(chosen)) return chosen;
  const isByAction =
    vocabulary.columns || featureEnvNamed(String(sources[0]?.settings.environment));
  return isByAction ? "action" : (names[0] ?? "action");
}

export function nodeColour(spelling: string): NodeColour {
  return spelling === "action" ? spelling : { variable: spelling.slice(BY_VARIABLE.length) };
}
