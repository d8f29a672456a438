// The data under each question's sentence.

import { html, nothing } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type {
  ActionShare,
  Alternative,
  Change,
  PolicyGraph,
  PolicySummary,
  State,
  Vocabulary,
  WhatAnswer,
  WhenAnswer,
  WhyNotAnswer,
} from "policygraph";
import { labelled } from "../../../js/ui/questions.js";
import { factsOf, OUT_OF_REACH } from "../../../js/ui/salience.js";
import { counted, percent, phraseOf, rounded, valueLabel } from "../../../js/ui/words.js";

type Inspect = (state: State) => void;

/** Lists the episodes in which a state occurs. `label` is what follows "episodes". */
export type FindEpisodes = (state: State, label: string, action?: string) => void;

/** A share as a bar, with its interval if it has one. */
export function bar(
  share: number,
  { low, high }: Pick<ActionShare, "low" | "high"> = { low: null, high: null },
) {
  const length = (value: number) => `${value * 100}%`;
  return html`<span class="bar" aria-hidden="true">
    <span class="bar-fill" style=${styleMap({ width: length(share) })}></span>
    ${
      low !== null && high !== null
        ? html`<span class="bar-interval" style=${styleMap({ left: length(low), right: length(1 - high) })}></span>`
        : nothing
    }
  </span>`;
}

/** "3 of 40", or null in a graph without counts. */
function outOf(count: number | null, total: number | null, of = "of"): string | null {
  return count === null || total === null ? null : `${rounded(count)} ${of} ${rounded(total)}`;
}

function shareCell(share: number, counts: string | null, ofWhat: string) {
  return html`<td class="share" title=${counts === null ? nothing : `${counts} ${ofWhat}`}><span>${bar(share)}<b>${percent(share)}</b></span></td>`;
}

function evidenceCells({ count, low, high }: ActionShare) {
  if (count === null || low === null || high === null) return nothing;
  // Whole percentages would make most intervals read "5% to 5%".
  const [from, to] = [Math.floor(1000 * low) / 10, Math.min(100, Math.ceil(1000 * high) / 10)];
  return html`<td class="number quiet">${from.toFixed(1)} to ${to.toFixed(1)}%</td>
    <td class="number quiet">${rounded(count)}</td>`;
}

const TIMES_HEADING = html`<th scope="col" class="number">Times</th>`;

/** The rows keep the vocabulary's order, so that only the bars move while a game plays. */
export function actionTable(
  { actions, decisions, episodes }: WhatAnswer & { readonly episodes?: number },
  { vocabulary, stats }: PolicyGraph,
) {
  const rows = vocabulary.actions.map(({ name, phrase }) => {
    const share = actions.find(({ action }) => action === name);
    if (!share) return nothing;
    return html`<tr class=${share === actions[0] ? "usual" : ""}>
      <th scope="row">${phrase}</th>
      <td>${bar(share.probability, share)}</td>
      <td class="number"><b>${percent(share.probability)}</b></td>
      ${evidenceCells(share)}
    </tr>`;
  });
  return html`<table class="actions">
    ${decisions === null ? nothing : html`<caption>* ${episodes ? `By episode, from ${counted(episodes, "episode")} through this state.` : intervalCaveat(stats.episodes)}</caption>`}
    <thead>
      <tr>
        <th scope="col">Action</th>
        <th scope="col" colspan="2">How often here</th>
        ${decisions === null ? nothing : html`<th scope="col" class="number">95% interval*</th>${TIMES_HEADING}`}
      </tr>
    </thead>
    <tbody>${rows}</tbody>
  </table>`;
}

/** Dependence between steps matters most with few episodes. */
const FEW_EPISODES = 100;

function intervalCaveat(episodes: number | null): string {
  const reason = "steps of one episode are not independent";
  return episodes && episodes < FEW_EPISODES
    ? `Probably too narrow: ${reason}, and this graph has only ${counted(episodes, "episode")}.`
    : `May be too narrow: ${reason}.`;
}

export function ruleTable({ rules, action, count: total }: WhenAnswer, find?: FindEpisodes) {
  if (rules.length === 0) return nothing;
  return html`<table class="rules">
    <thead>
      <tr>
        <th scope="col">When…</th>
        <th scope="col">…I do it this often (precision)</th>
        <th scope="col">Cases explained (recall)</th>
        ${find && html`<td></td>`}
      </tr>
    </thead>
    <tbody>
      ${rules.map(
        ({ text, precision, recall, count, decisions, ...words }) => html`<tr>
          <th scope="row">${labelled(words, text)}</th>
          ${shareCell(precision, outOf(count, decisions, "of the"), "times that this held")}
          ${shareCell(recall, outOf(count, total, "of the"), "times that I did it")}
          ${find && html`<td class="number"><button type="button" class="link" @click=${() => find(words.conditions, `in which I do it when ${words.label}`, action)}>Episodes</button></td>`}
        </tr>`,
      )}
    </tbody>
  </table>`;
}

export function summaryTable({ rules, otherwise }: PolicySummary, vocabulary: Vocabulary) {
  if (rules.length === 0) return nothing;
  const row = (when: unknown, it: NonNullable<typeof otherwise>, matched = "") => html`<tr>
    <th scope="row">${when}</th>
    <td>${phraseOf(vocabulary, it.action)}</td>
    ${shareCell(it.precision, outOf(it.count, it.decisions, "of the"), "times that this held")}
    <td class="number">${matched}</td>
  </tr>`;
  return html`<table class="rules summary">
    <thead>
      <tr>
        <th scope="col">When…</th>
        <th scope="col">…I</th>
        <th scope="col">This often</th>
        <th scope="col" class="number">Matched so far</th>
      </tr>
    </thead>
    <tbody>
      ${rules.map((it) => row(labelled(it, it.text), it, percent(it.agreement)))}
      ${otherwise && row("otherwise", otherwise)}
    </tbody>
  </table>`;
}

const STATES_PER_PAGE = 10;

/** For an answer with more to it than is shown at first. */
export interface ListProps<Answer> {
  readonly answer: Answer;
  readonly graph: PolicyGraph;
  /** How many entries the visitor has asked for; 0 at first. */
  readonly length: number;
  readonly onResize: (length: number) => void;
  readonly inspect: Inspect;
}

function toggle({ length, onResize }: ListProps<unknown>, unfoldedLength: number, label: string) {
  const onClick = () => onResize(length > 0 ? 0 : unfoldedLength);
  return html`<button type="button" class="link" aria-expanded=${length > 0} @click=${onClick}>${label}</button>`;
}

export function stateListToggle(props: ListProps<WhenAnswer>) {
  const { stateCount } = props.answer;
  if (stateCount === 0) return nothing;
  const states = `the ${counted(stateCount, "state")} where this is the usual action`;
  return toggle(props, STATES_PER_PAGE, `${props.length > 0 ? "Hide" : "List"} ${states}`);
}

export function stateList(props: ListProps<WhenAnswer>) {
  const { answer, graph, length, onResize, inspect } = props;
  if (length === 0) return nothing;
  const inWords = (state: State) => {
    if (graph.vocabulary.variables[0]?.test) {
      const words = graph.describe(state);
      return labelled(words, words.conditions.join("; "));
    }
    return factsOf(graph.vocabulary, state)
      .filter(({ salience }) => salience > OUT_OF_REACH)
      .map(({ label }) => label)
      .join(" · ");
  };
  return html`<div class="state-list">
    <ol aria-label="States, the busiest first">
      ${answer.states
        .slice(0, length)
        .map((state) => html`<li>${inWords(state)} ${showButton(state, inspect)}</li>`)}
    </ol>
    <button type="button" class="button" ?hidden=${length >= answer.stateCount} @click=${() => onResize(2 * length)}>
      List more
    </button>
  </div>`;
}

function showButton(state: State, inspect: Inspect) {
  return html`<button type="button" class="link" @click=${() => inspect(state)}>Show me</button>`;
}

/** How many alternatives fit the first screen. One with many changes takes two lines. */
function roomFor({ alternatives }: WhyNotAnswer): number {
  return alternatives.some(({ changes }) => changes.length > 3) ? 2 : 4;
}

export function alternativesToggle(props: ListProps<WhyNotAnswer>) {
  const total = props.answer.alternatives.length;
  const folded = total - roomFor(props.answer);
  if (folded <= 0) return nothing;
  return toggle(props, total, props.length > 0 ? "List fewer" : `List ${folded} more`);
}

/** With learned predicates it is a column that changes, and a number means little without the old one. */
function changeChip(vocabulary: Vocabulary, { variable, from, to }: Change) {
  const column =
    vocabulary.variables[0]?.test && vocabulary.columns?.find(({ name }) => name === variable);
  const label = (value: string) =>
    column?.values?.find(({ name }) => name === value)?.label ??
    valueLabel(vocabulary, variable, value);
  return html`<span class="change" title=${from === null ? nothing : `instead of ${label(from)}`}>${
    column?.kind === "number"
      ? `${column.title}: ${from ? `${Number(Number(from).toPrecision(4))} → ` : ""}${to || "missing"} ${column.unit ?? ""}`
      : label(to)
  }</span> `;
}

export function alternativeTable({ answer, graph, length, inspect }: ListProps<WhyNotAnswer>) {
  if (answer.alternatives.length === 0) return nothing;
  const change = (it: Change) => changeChip(graph.vocabulary, it);
  const row = ({ changes, state, probability, count, decisions }: Alternative) => html`<tr>
    <th scope="row">${changes.map(change)}</th>
    ${shareCell(probability, outOf(count, decisions), decisions === 1 ? "decision" : "decisions")}
    ${count === null ? nothing : html`<td class="number quiet">${outOf(count, decisions)}</td>`}
    <td class="number">${showButton(state, inspect)}</td>
  </tr>`;
  return html`<table class="alternatives">
    <thead>
      <tr>
        <th scope="col">If instead…</th>
        <th scope="col">…I do it this often</th>
        ${answer.decisions === null ? nothing : TIMES_HEADING}
        <td></td>
      </tr>
    </thead>
    <tbody>${answer.alternatives.slice(0, Math.max(length, roomFor(answer))).map(row)}</tbody>
  </table>`;
}
