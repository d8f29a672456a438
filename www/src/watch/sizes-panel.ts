// "How many states does it take?": the figures behind the slider's curve.

import "../../styles/own-predicates.css";
import { html, nothing } from "lit";
import { counted, percent } from "../../../js/ui/words.js";
import { leadKept, meanScore, scoreKept } from "../evaluation/estimates.js";
import { learnedStates } from "../settings/predicates.js";
import { compareLink } from "./compare-link.js";
import type { Panel, PanelHost } from "./lazy-panel.js";
import { measuredSizes } from "./size-control.js";
import type { Subject } from "./subject.js";

export const sizesPanel = ({ session, choose }: PanelHost): Panel => ({
  render(subject: Subject) {
    const { settings } = session;
    const { actor, episode } = subject.shown.words;
    const usual = learnedStates({ ...settings, states: null });
    const shown = subject.learned?.measured.get(settings.states ?? usual)?.states;
    const sizes = measuredSizes(subject);
    const row = ({ limit, states, fidelity }: (typeof sizes)[number]) => {
      const figures = [
        meanScore(fidelity.surrogate, episode),
        (fidelity.random ? leadKept : scoreKept)(fidelity),
      ];
      return html`<tr aria-current=${states === shown}>
        <th scope="row">
          <button type="button" class="link" aria-label="Show ${states} states" @click=${() => choose({ states: limit })}>${states}</button>
          ${states === shown ? html`<small>on show</small>` : nothing}
        </th>
        ${figures.map(({ value, remark }) => html`<td><b>${value}</b> <small>${remark}</small></td>`)}
        <td>${percent(fidelity.agreement)}</td>
      </tr>`;
    };
    return html`<div class="own-predicates size-figures" aria-busy=${!session.ready}>
      <div class="method">
        <p>
          The predicates are the tests of a small tree, grown to predict what the ${actor} does. Graphs of up to ${usual}
          states are one tree, cut back to its first tests. A larger one is learned when you ask for it, and then joins the curve.
        </p>
        <p>
          Each point is the very graph that the slider shows there. A stand-in always takes its usual action, in
          ${counted(subject.counts.trials, `fresh ${episode}`)}. Agreement is how often that is the ${actor}’s own action.
          It can be high where the stand-in fails, so go by the score.
        </p>
        <p><a href=${compareLink(settings)}>See this agent beside its stand-ins</a></p>
      </div>
      <table class="figures">
        <thead><tr>${["States", "Stand-in’s score", sizes[0]?.fidelity.random ? "Lead over random play kept" : "Score kept", "Agreement"].map((it) => html`<th scope="col">${it}</th>`)}</tr></thead>
        <tbody>${sizes.map(row)}</tbody>
      </table>
    </div>`;
  },
  dispose() {},
});
