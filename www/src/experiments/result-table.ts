import { html } from "lit";
import { kitchenTitle } from "../catalogue.js";
import { linkTo } from "../link.js";
import { swatch } from "../parts/plot.js";
import { STRATEGIES } from "../trial.js";
import { figure, ratio, span } from "../words.js";
import type { Experiment, Result } from "./experiment.js";
import { fineShare } from "./measures.js";

/** Every figure in the charts, with a link from each graph to its games. */
export function resultTable({ results, settings }: Experiment) {
  const { agent, partner, seat, seed, episodes, trials } = settings;
  const row = (result: Result, index: number) => {
    const { kitchen, predicates, stats, stochastic } = result;
    const games = {
      page: "compare",
      kitchen,
      predicates,
      agent,
      partner,
      seat,
      seed,
      episodes,
      trials,
    };
    const title = kitchenTitle(kitchen);
    return html`<tr class=${results[index - 1]?.kitchen === kitchen ? "continued" : ""}>
      <th scope="row"><span>${title}</span></th>
      <td><a href=${linkTo(games)} aria-label="${predicates} in ${title}: see the games">${predicates}</a></td>
      <td>${figure(stats.nodes)}</td>
      <td>${figure(stochastic.original.mean)} <small>${span(stochastic.original, figure)}</small></td>
      ${STRATEGIES.map(({ name }) => {
        const it = result[name];
        return html`<td>${figure(it.surrogate.mean)} <small>${span(it.surrogate, figure)}</small></td>
          <td><b>${ratio(it.transferredLearning)}</b> <small>${span(it.transferredLearningInterval, ratio)}</small></td>
          <td>${ratio(it.deviationRatio)}</td>
          <td>${fineShare(it.unseen)}</td>`;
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
