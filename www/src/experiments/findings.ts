import { counted, listed, ratio } from "../../../js/ui/words.js";
import { shareKept, TOO_SMALL } from "../evaluation/score-words.js";
import { PREDICATE_SETS } from "../kitchens/choices.js";
import { envTitle } from "../kitchens/registry.js";
import type { Strategy } from "../settings/evaluation.js";
import type { Result } from "./experiment.js";

function shares(results: readonly Result[], strategy: Strategy): number[] {
  return results.flatMap((result) => shareKept(result[strategy]) ?? []);
}

function range(values: readonly number[]): string {
  return [...new Set([Math.min(...values), Math.max(...values)].map(ratio))].join(" to ");
}

/** What the results so far say, in a sentence or two. */
export function findings(results: readonly Result[]): string {
  if (results.length === 0)
    return "Each graph is counted, then made to cook in the original’s place.";
  const [stochastic, greedy] = [shares(results, "stochastic"), shares(results, "greedy")];
  if (results.every((it) => it.stochastic.original.mean === 0)) {
    return "The original scores nothing, so there is no score to keep.";
  }
  if (stochastic.length === 0)
    return `The original’s score is ${TOO_SMALL} with a stand-in’s, given how much it varies.`;
  const sentence =
    `Over ${counted(stochastic.length, "graph")}, the stochastic stand-in gets ` +
    `${range(stochastic)} of the original’s score, and the greedy one ${range(greedy)}.`;
  return [sentence, effectOfSeeing(results), leftOut(results)].filter(Boolean).join(" ");
}

function leftOut(results: readonly Result[]): string {
  const omitted = results.filter((it) => shareKept(it.stochastic) === null);
  if (omitted.length === 0) return "";
  const kitchens = new Set(omitted.map(({ kitchen }) => envTitle(kitchen)));
  return `That leaves out ${listed(kitchens)}, where the original’s score is ${TOO_SMALL}.`;
}

/** Compares the smallest set of predicates with the largest, in the kitchens that have both. */
function effectOfSeeing(results: readonly Result[]): string {
  const [fewest, most] = [PREDICATE_SETS[0].name, PREDICATE_SETS[3].name];
  const finished = results.filter((it) => it.predicates === most).map((it) => it.kitchen);
  const average = (predicates: string) => {
    const chosen = results.filter(
      (it) => it.predicates === predicates && finished.includes(it.kitchen),
    );
    const values = shares(chosen, "stochastic");
    return values.length > 0 ? values.reduce((sum, each) => sum + each) / values.length : null;
  };
  const [blind, seeing] = [average(fewest), average(most)];
  if (blind === null || seeing === null) return "";
  return `On average the stochastic one gets ${ratio(blind)} blind to its partner (${fewest}), and ${ratio(seeing)} with all the predicates (${most}).`;
}
