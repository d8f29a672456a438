// How the rows are read, apart from the columns' roles.

import { html, nothing } from "lit";
import type { EpisodeRange, TraceReport, TraceSettings } from "policygraph";
import { selectField } from "../../../js/ui/select.js";
import { UNKNOWN_DATE_ORDER } from "./trace-errors.js";
import { settingsOf } from "./trace-settings.js";

const OBSERVED = [
  { name: "before", title: "Before its action" },
  { name: "after", title: "After its action" },
] as const;

const AUTORESETS = [
  { name: "disabled", title: "Between rows" },
  { name: "next-step", title: "In a row of its own" },
  { name: "same-step", title: "In the last row" },
] as const;

const DATE_ORDERS = [
  { name: "unknown", title: "As the file shows" },
  { name: "day-first", title: "Day first" },
  { name: "month-first", title: "Month first" },
] as const;

export function readingFields(report: TraceReport, onChange: (settings: TraceSettings) => void) {
  const change = (changes: TraceSettings) => onChange({ ...settingsOf(report), ...changes });
  const end = (label: string, key: keyof EpisodeRange, placeholder: string) => {
    const onType = ({ target }: Event) => {
      const input = target as HTMLInputElement;
      if (!input.reportValidity()) return;
      const range = {
        ...report.episodes,
        [key]: input.value === "" ? undefined : input.valueAsNumber,
      };
      change({ episodes: (range.from ?? range.to) === undefined ? null : range });
    };
    const min = key === "to" ? (report.episodes?.from ?? 0) : 0;
    return html`<label class="field"><span>${label}</span>
      <input type="number" min=${min} placeholder=${placeholder} .value=${String(report.episodes?.[key] ?? "")} @change=${onType} />
    </label>`;
  };
  const hasDates =
    report.dates !== null ||
    report.problem?.message.includes(UNKNOWN_DATE_ORDER) ||
    report.notes.some((note) => /day or month/i.test(note));
  const onDates = (order: (typeof DATE_ORDERS)[number]["name"]) =>
    change({ dates: order === "unknown" ? null : order });
  // The predicates were chosen to predict other actions, so they are chosen again.
  const { state, next, ...roles } = report.columns;
  const onObserved = (observed: TraceSettings["observed"]) =>
    change({ observed, columns: roles, cuts: undefined, autoreset: undefined });
  return html`<div class="reading" role="group" aria-label="How to read the rows">
    ${hasDates ? selectField("Dates", DATE_ORDERS, report.dates ?? "unknown", onDates) : nothing}
    ${end("From episode", "from", "first")} ${end("To episode", "to", "last")}
    ${selectField("A row is seen", OBSERVED, report.observed, onObserved)}
    ${selectField("Resets come", AUTORESETS, report.autoreset, (autoreset) => change({ autoreset }))}
  </div>`;
}
