// The controls that belong to one view of a graph.

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { GraphLayout, PolicyGraph, Variable } from "policygraph";
import type { GraphProps } from "../../../js/ui/graph-canvas.js";
import { summaryVariables } from "../../../js/ui/salience.js";
import { select } from "../../../js/ui/select.js";
import { colourChoices, colourOf, isTree } from "../../../js/ui/view-choices.js";
import { rounded } from "../../../js/ui/words.js";
import type { GraphSettings } from "../settings/graph.js";

export type Adjust = (changes: Partial<GraphSettings>) => void;

const TREE_SIZES = [4, 8, 12, 16, 24];

/** The variables that tell the Summary's boxes apart. One always stays. */
export function summaryPicker(settings: GraphSettings, graph: PolicyGraph, adjust: Adjust) {
  const { vocabulary } = graph;
  const chosen = summaryVariables(settings.summary, graph);
  if (isTree(vocabulary)) return treeSizePicker(vocabulary.variables, chosen.length + 1, adjust);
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

/** A tree's first tests make a smaller tree. */
function treeSizePicker(tests: readonly Variable[], states: number, adjust: Adjust) {
  const sizes = new Set([...TREE_SIZES, states].map((size) => Math.min(size, tests.length + 1)));
  const menu = [...sizes]
    .sort((a, b) => a - b)
    .map((size) => ({ name: `${size}`, title: `${size}` }));
  const choose = (size: string) =>
    adjust({ summary: tests.slice(0, Number(size) - 1).map(({ name }) => name) });
  return html`<div class="picker">
    <span aria-hidden="true">Group states into:</span>
    ${select("States in the summary", menu, `${states}`, choose)}
    <span aria-hidden="true">by the first learned tests</span>
  </div>`;
}

/** Search, colours, and sliders that hide what is rare. */
export function wholeGraphTools(
  { settings, graph, risk }: GraphProps<GraphSettings>,
  layout: GraphLayout,
  adjust: Adjust,
) {
  const { search, minVisits, minCount } = settings;
  const onSearch = ({ target }: Event) =>
    adjust({ search: (target as HTMLInputElement).value || null });
  const [variable] = layout.vocabulary.variables;
  const example = variable?.values.at(variable.test ? 1 : -1)?.label;
  const isByRisk = risk && settings.colour === "risk";
  const colour = isByRisk ? "risk" : colourOf(graph, settings.colour);
  const colours = colourChoices(graph.vocabulary, colour);
  const title = `Colour: ${isByRisk && !risk() ? "awaiting the " : ""}risk of failure`;
  if (risk) colours.splice(1, 0, { name: "risk", title });
  return html`<div class="tools">
    <input
      type="search"
      aria-label="Find states"
      placeholder="Find states: ${example}…"
      .value=${live(search ?? "")}
      @input=${onSearch}
    />
    ${select("Colour by", colours, colour, (name) => adjust({ colour: name }))}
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
