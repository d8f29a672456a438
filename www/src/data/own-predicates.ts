// The editors of the visitor's own predicates and names, for the source on show.

import { html, nothing } from "lit";
import type { ColumnReport, TraceReport } from "policygraph";
import { DefinitionEditor } from "../predicates/definition-editor.js";
import { spellName } from "../predicates/definitions.js";
import { NameEditor } from "../predicates/name-editor.js";
import { contents } from "./column-table.js";
import type { DataSession } from "./data-session.js";
import { withDefinitions } from "./predicate-mode.js";

export class OwnPredicates {
  readonly #definitions: DefinitionEditor;
  readonly #names: NameEditor;

  constructor(refresh: () => void) {
    this.#definitions = new DefinitionEditor(refresh);
    this.#names = new NameEditor(refresh);
  }

  render(session: DataSession) {
    const { report, plain, names } = session;
    return html`<div class="own-predicates">
      ${report ? this.#editor(session, report) : nothing}
      ${plain ? this.#names.render(plain.vocabulary, names, (names) => session.rename({ names })) : nothing}
    </div>`;
  }

  #editor(session: DataSession, report: TraceReport) {
    const columns = report.details.filter(isObserved);
    const editor = this.#definitions.render({
      definitions: report.define ?? null,
      columns: columns.map((column) => ({ name: column.name, hint: contents(column) })),
      example: exampleFrom(columns),
      check: (define) => session.check(withDefinitions(report, define)),
      apply: (define) => session.change(withDefinitions(session.report ?? report, define)),
    });
    return html`${editor}
      ${report.learn && report.define ? html`<p class="quiet">Found predicates use yours only where they help to predict the action.</p>` : nothing}`;
  }
}

function isObserved({ role, expression }: ColumnReport): boolean {
  return !expression && ["state", "input", "unused"].includes(role);
}

function exampleFrom(columns: readonly ColumnReport[]): string {
  const { name = "x", histogram, values } = columns.find((it) => it.histogram) ?? columns[0] ?? {};
  return histogram
    ? `size = abs(${spellName(name)})`
    : `usual = ${spellName(name)} == ${JSON.stringify(values?.[0]?.name ?? "")}`;
}
