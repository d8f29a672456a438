import { html, nothing } from "lit";
import type { Fidelity } from "policygraph";
import type { Study } from "../study.js";
import { counted, figure, percent } from "../words.js";

/** Stands in for the graph while there is none. */
export function fitStatus(study: Study) {
  const { status } = study.fit;
  if (status.phase === "done") return nothing;
  if (status.phase === "running") {
    return html`<div class="placeholder">
      <p role="status">Counting what the cook does…</p>
      <progress aria-label="Games counted" value=${status.share}></progress>
      <button type="button" class="button" @click=${() => study.fit.cancel()}>Cancel</button>
    </div>`;
  }
  return html`<div class="placeholder">
    <p role="alert">
      ${status.phase === "failed" ? `The graph could not be built: ${status.message}` : "Cancelled, so there is no graph yet."}
    </p>
    <button type="button" class="button" @click=${() => study.retry()}>Build the graph</button>
  </div>`;
}

export function graphSize({ graph }: Study): string {
  if (!graph) return "";
  const { nodes, decisions, episodes } = graph.stats;
  if (decisions === null) return `${counted(nodes, "state")}, without counts`;
  const games = episodes === null ? "" : ` in ${counted(episodes, "game")}`;
  return `${counted(nodes, "state")}, from ${counted(decisions, "decision")}${games}`;
}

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
