import { html, nothing } from "lit";
import type { Fidelity, State } from "policygraph";
import type { Advice } from "policygraph/overcooked";
import { percent, ratio, rounded } from "../../../../js/ui/words.js";
import { bar } from "../../parts/answer-tables.js";
import type { Metrics } from "./metrics.js";

const MOST_PROPOSALS_SHOWN = 4;

export function proposalTable(
  { proposals, logLoss }: Advice,
  add: (predicate: string) => void,
  inspect: (state: State) => void,
) {
  if (proposals.length === 0) return nothing;
  const best = Math.max(...proposals.map(({ gain }) => gain));
  const rows = proposals.slice(0, MOST_PROPOSALS_SHOWN).map(
    ({ predicate, title, text, gain, situation }) => html`<tr>
      <th scope="row">
        <b>${title}</b>
        <span class="quiet">${text}</span>
        <button type="button" class="link" aria-label="Show where it matters: ${title}"
          @click=${() => inspect(situation.state)}>Show where</button>
      </th>
      <td class="share" title="${gain.toFixed(3)} of ${logLoss.toFixed(3)} bits per action">
        <span>${bar(gain / best)}<b>${((100 * gain) / logLoss).toFixed(1)}%</b></span>
      </td>
      <td>
        <button type="button" class="button" aria-label="Add: ${title}" @click=${() => add(predicate)}>Add</button>
      </td>
    </tr>`,
  );
  return html`<table class="proposals">
    <thead>
      <tr>
        <th scope="col">A predicate that the graph lacks</th>
        <th scope="col" colspan="2">Surprise removed</th>
      </tr>
    </thead>
    <tbody>${rows}</tbody>
  </table>`;
}

const ROWS: readonly [string, (metrics: Metrics) => string | null][] = [
  ["States", ({ states }) => rounded(states)],
  ["Surprise per action, in bits", ({ logLoss }) => logLoss?.toFixed(2) ?? null],
  ["Actions predicted", ({ fidelity }) => fidelity && percent(fidelity.agreement)],
  ["Score kept by a stand-in", ({ fidelity }) => fidelity && scoreKept(fidelity)],
];

function scoreKept({ comparable, transferredLearning }: Fidelity): string {
  return comparable ? ratio(transferredLearning) : "score too small to compare";
}

export function comparison(before: Metrics, after: Metrics) {
  const rows = ROWS.filter(([, read]) => read(before) !== null).map(
    ([title, read]) => html`<tr>
      <th scope="row">${title}</th>
      <td class="number">${read(before)}</td>
      <td class="number"><b>${read(after) ?? "…"}</b></td>
    </tr>`,
  );
  return html`<table class="before-after">
    <thead>
      <tr>
        <th scope="col">The graph</th>
        <th scope="col" class="number">Before</th>
        <th scope="col" class="number">After</th>
      </tr>
    </thead>
    <tbody>${rows}</tbody>
  </table>`;
}
