import { html, nothing } from "lit";
import type { PolicyGraph } from "policygraph";
import { isTree } from "../../../js/ui/view-choices.js";
import { rounded } from "../../../js/ui/words.js";
import { actionsTable } from "./actions-table.js";
import { valueName } from "./column-table.js";
import type { DataSession } from "./data-session.js";
import { testList } from "./found-predicates.js";
import type { OwnPredicates } from "./own-predicates.js";

const MOST_LISTED = 12;

/** What a graph that was counted elsewhere can see and do. */
export function vocabularyCard(
  { vocabulary, stats }: PolicyGraph,
  session: DataSession,
  own: OwnPredicates,
) {
  const row = (title: string, items: readonly { name: string }[]) => html`<div>
    <div class="column-head"><h3>${title}</h3></div>
    <ul class="shares">
      ${items.slice(0, MOST_LISTED).map(({ name }) => html`<li>${valueName(name)}</li>`)}
      ${items.length > MOST_LISTED ? html`<li>+${rounded(items.length - MOST_LISTED)} more</li>` : nothing}
    </ul>
  </div>`;
  return html`<section class="card predicates">
    <header><h2><i>1</i> See what the graph sees</h2></header>
    <p class="quiet">
      Its predicates were chosen when it was made.
      ${stats.decisions === null ? "Its files have probabilities but no counts, so the answers give none." : ""}
    </p>
    <div class="scroller" role="group" tabindex="0" aria-label="The graph’s predicates and actions">
      ${isTree(vocabulary) ? testList(vocabulary) : vocabulary.variables.map(({ title, values }) => row(title, values))}
      ${actionsTable(session)} ${own.render(session)}
    </div>
  </section>`;
}
