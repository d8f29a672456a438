// The table of episodes. Only one page of it is ever in the document.

import { html, nothing } from "lit";
import type { Column, EpisodeSummary, Moment } from "policygraph";
import { rounded } from "../../../js/ui/words.js";
import { valueText } from "./column-chart.js";

const PAGE_LENGTH = 10;
const MOST_OUTCOMES = 2;

type SortKey = "index" | "return" | "steps";

/** Some of the episodes, each with the step to open it at. */
export interface Selection {
  /** What follows "episodes". */
  readonly label: string;
  readonly moments: readonly Moment[];
  /** The columns that it speaks of. */
  readonly variables: readonly string[];
}

export interface ListRow {
  readonly summary: EpisodeSummary;
  /** Null unless there is a selection. */
  readonly step: number | null;
}

export interface EpisodeListProps {
  readonly summaries: readonly EpisodeSummary[];
  readonly selection: Selection | null;
  readonly outcomes: readonly Column[];
  /** "Episode" */
  readonly heading: string;
  readonly open: number | null;
  readonly onOpen: (row: ListRow) => void;
}

export class EpisodeList {
  readonly #refresh: () => void;
  #order: { readonly key: SortKey; readonly sign: 1 | -1 } = { key: "return", sign: 1 };
  #page = 0;
  #sorted: { readonly inputs: readonly unknown[]; readonly rows: readonly ListRow[] } | null = null;

  constructor(refresh: () => void) {
    this.#refresh = refresh;
  }

  /** In the order on show. */
  rows({ summaries, selection }: Pick<EpisodeListProps, "summaries" | "selection">) {
    const inputs = [summaries, selection, this.#order];
    if (this.#sorted?.inputs.every((input, at) => input === inputs[at])) return this.#sorted.rows;
    const { key, sign } = this.#order;
    const rows: ListRow[] =
      selection?.moments.flatMap(({ index, step }) => {
        const summary = summaries[index];
        return summary ? { summary, step } : [];
      }) ?? summaries.map((summary) => ({ summary, step: null }));
    rows.sort((a, b) => sign * ((a.summary[key] ?? 0) - (b.summary[key] ?? 0)));
    [this.#sorted, this.#page] = [{ inputs, rows }, 0];
    return rows;
  }

  render(props: EpisodeListProps) {
    const { summaries, selection, heading, open, onOpen } = props;
    const rows = this.rows(props);
    if (rows.length === 0) return nothing;
    const first = this.#page * PAGE_LENGTH;
    const outcomes = props.outcomes.slice(0, MOST_OUTCOMES);
    const [hasReturns, hasFailures] = [
      summaries[0]?.return !== null,
      summaries[0]?.failed !== null,
    ];
    const row = (it: ListRow) => {
      const { summary, step } = it;
      return html`<tr aria-current=${summary.index === open}>
        <th scope="row"><button type="button" class="link" aria-label="Open ${heading.toLowerCase()} ${nameOf(summary)}" @click=${() => onOpen(it)}>${nameOf(summary)}</button></th>
        ${hasReturns ? html`<td class="number">${returnText(summary.return)}</td>` : nothing}
        <td class="number">${rounded(summary.steps)}</td>
        ${selection ? html`<td class="number">${rounded(step ?? 0)}</td>` : nothing}
        ${outcomes.map((column) => html`<td>${valueText(column, summary.outcomes[column.name])}</td>`)}
        ${hasFailures ? html`<td>${failedMark(summary)}</td>` : nothing}
      </tr>`;
    };
    return html`<div class="episode-list"><table aria-label="${heading}s">
        <thead>
          <tr>
            ${this.#sorter("index", heading)} ${hasReturns ? this.#sorter("return", "Return") : nothing}
            ${this.#sorter("steps", "Steps")}
            ${selection ? html`<th scope="col" class="number">From step</th>` : nothing}
            ${outcomes.map(({ title }) => html`<th scope="col">${title}</th>`)}
            ${hasFailures ? html`<th scope="col">Failure</th>` : nothing}
          </tr>
        </thead>
        <tbody>${rows.slice(first, first + PAGE_LENGTH).map(row)}</tbody>
      </table></div>
      ${rows.length > PAGE_LENGTH ? this.#pager(rows.length) : nothing}`;
  }

  #sorter(key: SortKey, title: string) {
    const sign = this.#order.key === key ? this.#order.sign : 0;
    const onClick = () => {
      this.#order = { key, sign: sign === 1 ? -1 : 1 };
      this.#refresh();
    };
    return html`<th scope="col" class=${key === "index" ? "" : "number"} aria-sort=${["descending", "none", "ascending"][sign + 1] as "none"}>
      <button type="button" @click=${onClick}>${title} <span aria-hidden="true">${["↓", "↕", "↑"][sign + 1]}</span></button>
    </th>`;
  }

  #pager(length: number) {
    const first = this.#page * PAGE_LENGTH;
    const turn = (label: string, by: number) => {
      const start = first + by * PAGE_LENGTH;
      const isPossible = start >= 0 && start < length;
      const onClick = () => {
        if (isPossible) this.#page += by;
        this.#refresh();
      };
      return html`<button type="button" class="link" aria-disabled=${!isPossible} @click=${onClick}>${label}</button>`;
    };
    return html`<div class="pager">
      ${turn("Previous page", -1)}
      <span aria-live="polite">${rounded(first + 1)} to ${rounded(Math.min(length, first + PAGE_LENGTH))} of ${rounded(length)}</span>
      ${turn("Next page", 1)}
    </div>`;
  }
}

export function nameOf({ id, agent }: EpisodeSummary): string {
  return agent === null ? id : `${id}, ${agent}`;
}

export function returnText(value: number | null): string {
  if (value === null) return "";
  return Math.abs(value) < 100 ? String(Number(value.toPrecision(3))) : rounded(value);
}

export function failedMark({ failed }: EpisodeSummary) {
  return failed ? html`<span class="failed">failed</span>` : nothing;
}
