// The top of the answer: the two returns, their difference, and the time that the two share.

import { html, nothing } from "lit";
import type { Action, DifferencesAnswer } from "policygraph";
import { rounded } from "../../../js/ui/words.js";
import { meanScore } from "../evaluation/estimates.js";
import { type Pair, sideLabel } from "./sides.js";

/** An answer, with all that showing it needs. It outlasts the episodes. */
export interface Report {
  readonly answer: DifferencesAnswer;
  readonly names: Pair<string>;
  /** How many episodes of each were compared. */
  readonly counts: Pair<number>;
  readonly actions: readonly Action[];
  readonly noun: string;
}

export function overview({ answer, names, counts, noun }: Report) {
  const { returns, acts, goes } = answer;
  // The findings follow in their own lists.
  const rest = [...acts, ...goes].reduce((text, it) => text.replace(it.text, ""), answer.text);
  const row = (side: 0 | 1) => {
    const mean = returns && meanScore(returns.each[side], noun);
    return html`<tr>
      <th scope="row">${sideLabel(names, side)}</th>
      <td>${rounded(counts[side])}</td>
      ${mean ? html`<td><b>${mean.value}</b> <small>${counts[side] > 1 ? mean.remark : ""}</small></td>` : nothing}
    </tr>`;
  };
  return html`<div class="overview">
    <p class="sentence long" role="status">${rest}</p>
    <table class="figures">
      <thead>
        <tr>
          <th scope="col">Who</th>
          <th scope="col" class="noun">${noun}s</th>
          ${returns ? html`<th scope="col">Mean return (95% interval)</th>` : nothing}
        </tr>
      </thead>
      <tbody>${row(0)} ${row(1)}</tbody>
    </table>
  </div>`;
}
