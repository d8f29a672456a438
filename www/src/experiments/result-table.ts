import { html } from "lit";
import { finePercent, ratio, rounded } from "../../../js/ui/words.js";
import { type Estimate, meanScore, scoreKept } from "../evaluation/estimates.js";
import { envTitle } from "../kitchens/registry.js";
import { swatch } from "../parts/plot.js";
import { STRATEGIES } from "../settings/evaluation.js";
import { linkTo } from "../settings/link.js";
import { type Experiment, type Result, settingsOf } from "./experiment.js";

function cell({ value, remark }: Estimate) {
  return html`<td>${value} <small>${remark}</small></td>`;
}

/** Every figure in the charts, with a link from each graph to its games. */
export function resultTable({ results, settings }: Experiment) {
  const row = (result: Result, index: number) => {
    const { kitchen, predicates, stats, stochastic } = result;
    const games = { page: "compare", ...settingsOf(result, settings) };
    const title = envTitle(kitchen);
    return html`<tr class=${results[index - 1]?.kitchen === kitchen ? "continued" : ""}>
      <th scope="row"><span>${title}</span></th>
      <td><a href=${linkTo(games)} aria-label="${predicates} in ${title}: see the games">${predicates}</a></td>
      <td>${rounded(stats.nodes)}</td>
      ${cell(meanScore(stochastic.original))}
      ${STRATEGIES.map(({ name }) => {
        const it = result[name];
        const kept = scoreKept(it);
        return html`${cell(meanScore(it.surrogate))}
          <td><b>${kept.value}</b> <small>${kept.remark}</small></td>
          ${cell({ value: ratio(it.deviationRatio), remark: it.deviationRatio === null ? "(original’s is 0)" : "" })}
          <td>${finePercent(it.unseen)}</td>`;
      })}
    </tr>`;
  };
  const heading = (title: string) => html`<th scope="col">${title}</th>`;
  return html`<div class="scroller" role="region" aria-label="Results" tabindex="0">
    <table class="figures results">
      <thead>
        <tr>
          <td colspan="4"></td>
          ${STRATEGIES.map(({ name, title }) => html`<th scope="colgroup" colspan="4">${swatch(name)} ${title} stand-in</th>`)}
        </tr>
        <tr>
          ${["Kitchen", "Graph", "States", "Original’s score"].map(heading)}
          ${STRATEGIES.map(() => ["Score", "Kept", "Spread", "Off the graph"].map(heading))}
        </tr>
      </thead>
      <tbody>${results.map(row)}</tbody>
    </table>
  </div>`;
}
