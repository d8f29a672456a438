import type { Fidelity } from "policygraph";
import { counted, figure, percent } from "../words.js";
import type { Study } from "./study.js";

/** One line on how far the graph can be trusted. */
export function trustNote({ graph, fidelity, watchesPeople }: Study): string {
  if (graph?.stats.episodes && watchesPeople) {
    return `“I” is everyone who played this seat, in ${counted(graph.stats.episodes, "game")}.`;
  }
  const status = fidelity?.status;
  if (status?.phase === "running") return "Trying out a stand-in that plays by this graph…";
  if (status?.phase === "failed") return `The graph could not be tried out: ${status.message}`;
  return status?.phase === "done" ? verdict(status.result) : "";
}

function verdict({ transferredLearning: share, surrogate, original }: Fidelity): string {
  const standIn = "A stand-in that plays by this graph";
  if (share === null)
    return `These cooks score nothing. ${standIn} scores ${figure(surrogate.mean)}.`;
  const scores = `${figure(surrogate.mean)} against ${figure(original.mean)}`;
  return `${standIn} ${share > 1 ? "gets" : "keeps"} ${percent(share)} of the score (${scores}).`;
}
