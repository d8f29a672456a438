// The controls that belong to one view of a graph.

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { GraphLayout, Variable, Vocabulary } from "policygraph";
import { summaryVariables } from "../../../js/ui/salience.js";
import { select } from "../../../js/ui/select.js";
import { rounded } from "../../../js/ui/words.js";
import type { GraphSettings } from "../settings/graph.js";

export type Adjust = (changes: Partial<GraphSettings>) => void;

/** The variables that tell the Summary's boxes apart. One always stays. */
export function summaryPicker(settings: GraphSettings, vocabulary: Vocabulary, adjust: Adjust) {
  const chosen = summaryVariables(settings.summary, vocabulary);
  const isChosen = ({ name }: Variable) => chosen.includes(name);
  const others = vocabulary.variables.filter((variable) => !isChosen(variable));
  const menu = [{ name: "", title: "Add…", disabled: true }, ...others];
  const chip = ({ name, title }: Variable) => html`<button
    type="button"
    aria-label="Remove ${title}"
    ?disabled=${chosen.length === 1}
    @click=${() => adjust({ summary: chosen.filter((other) => other !== name) })}
  >${title}</button>`;
  return html`<div class="picker" role="group" aria-label="What the summary tells apart">
    <span aria-hidden="true">Group states by:</span>
    ${vocabulary.variables.filter(isChosen).map(chip)}
    ${others.length > 0 ? select("Add a predicate", menu, "", (name) => adjust({ summary: [...chosen, name] })) : nothing}
  </div>`;
}

/** Search, and sliders that hide what is rare. */
export function wholeGraphTools(settings: GraphSettings, layout: GraphLayout, adjust: Adjust) {
  const { search, minVisits, minCount } = settings;
  const onSearch = ({ target }: Event) =>
    adjust({ search: (target as HTMLInputElement).value || null });
  const [variable] = layout.vocabulary.variables;
  const example = variable?.values.at(-1)?.label;
  return html`<div class="tools">
    <input
      type="search"
      aria-label="Find states"
      placeholder="Find states: ${example}…"
      .value=${live(search ?? "")}
      @input=${onSearch}
    />
    ${threshold("States", minVisits, layout.nodes.visits, layout.nodes.share, (least) => adjust({ minVisits: least }))}
    ${threshold("Links", minCount, layout.links.count, layout.links.share, (least) => adjust({ minCount: least }))}
  </div>`;
}

/** Without counts, a threshold is so many times in a million steps. */
const MILLION = 1e6;

function threshold(
  things: string,
  least: number,
  counts: Float64Array | null,
  shares: Float64Array,
  onChoose: (least: number) => void,
) {
  const rungs = ladder(Math.max(1, counts?.[0] ?? Math.round((shares[0] ?? 0) * MILLION)));
  const bar = counts ? `seen ${rounded(least)}+ times` : `${(100 * least) / MILLION}%+ of steps`;
  const reading = least > 1 ? bar : "all";
  const onInput = ({ target }: Event) =>
    onChoose(rungs[(target as HTMLInputElement).valueAsNumber] ?? 1);
  return html`<label class="threshold">
    <span>${things}: <b>${reading}</b></span>
    <input
      type="range"
      aria-label="Hide rare ${things.toLowerCase()}"
      aria-valuetext=${reading}
      min="0"
      max=${rungs.length - 1}
      .value=${live(String(rungs.findLastIndex((rung) => rung <= least)))}
      @input=${onInput}
    />
  </label>`;
}

/** 1, 2, 5, 10, 20, …, since counts span several powers of ten. */
function ladder(most: number): number[] {
  const powers = Array.from({ length: String(most).length }, (_, power) => 10 ** power);
  return powers.flatMap((power) => [power, 2 * power, 5 * power]).filter((rung) => rung <= most);
}
