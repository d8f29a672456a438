// The "Compare with" menu, and the card that it opens.

import { html, nothing } from "lit";
import { selectField } from "../../../js/ui/select.js";
import { DifferencesPanel } from "../differences/differences-panel.js";
import { quote } from "../settings/link.js";
import type { DataSession } from "./data-session.js";
import type { FailuresCard } from "./failures-card.js";
import { type FileDrop, SECOND_LOG } from "./file-drop.js";
import { hasEpisodes } from "./log-episodes.js";
import { savedFiles } from "./saved-files.js";
import { earlyAndLate, twoLogs } from "./second-log.js";
import { type DataSettings, EARLY_AND_LATE, NEW_LOG } from "./settings.js";
import { allSources, sourceNamed, storageWarning } from "./source-menu.js";
import type { Source } from "./sources.js";

const NOTHING = { name: "", title: "Nothing" };

export interface DifferencesCardHost {
  readonly refresh: () => void;
  readonly adjust: (changes: Partial<DataSettings>) => void;
  readonly fileDrop: FileDrop;
  /** It holds the episodes of the log on show. */
  readonly failuresCard: FailuresCard;
}

export class DifferencesCard {
  readonly #host: DifferencesCardHost;
  readonly #panel: DifferencesPanel;
  /** How the second log was read. */
  #notes: { readonly of: string; readonly notes: readonly string[] } | null = null;

  constructor(host: DifferencesCardHost) {
    this.#host = host;
    this.#panel = new DifferencesPanel(host);
  }

  field({ data, other }: DataSettings) {
    if (sourceNamed(data)?.kind !== "traces" && !other) return nothing;
    const logs = allSources().filter(({ name, kind }) => kind === "traces" && name !== data);
    const choices = [NOTHING, EARLY_AND_LATE, NEW_LOG, ...logs];
    const chosen = choices.find(({ name }) => name === (other ?? "")) ?? NEW_LOG;
    const onChoose = (name: string) => this.#host.adjust({ other: name || null, finding: null });
    return html`<div class=${SECOND_LOG}>${selectField("Compare with", choices, chosen.name, onChoose)}</div>`;
  }

  render(session: DataSession, settings: DataSettings) {
    if (!settings.other) {
      this.dispose();
      return nothing;
    }
    const second = sourceNamed(settings.other);
    const onClose = ({ target }: Event) => {
      // The button is about to go, and would take the focus with it.
      (target as Element)
        .closest("data-page")
        ?.querySelector<HTMLElement>(`.${SECOND_LOG} select`)
        ?.focus();
      this.#host.adjust({ other: null, finding: null });
    };
    return html`<section class="card two-logs ${session.finishedGraph ? "" : "stale"}">
      <header>
        <h2>How do you two differ?</h2>
        <button type="button" class="link" @click=${onClose}>Stop comparing</button>
      </header>
      ${second ? storageWarning(second) : nothing} ${this.#body(session, settings, second)}
      ${second ? this.#reading(second) : nothing}
    </section>`;
  }

  dispose(): void {
    this.#panel.dispose();
    this.#notes = null;
  }

  #body(session: DataSession, { other, finding }: DataSettings, second?: Source) {
    const obstacle = obstacleTo(session, second) ?? this.#request(session, other, second);
    if (obstacle) {
      this.dispose();
      return obstacle;
    }
    const [{ source, report }, { failuresCard }] = [session, this.#host];
    if (!failuresCard.opened || !report) {
      const waiting = say("Waiting for the log’s graph, below…");
      return this.#panel.renderWaiting(failuresCard.status() ?? waiting);
    }
    const first = { ...failuresCard.opened, source, report };
    if (!second) return this.#panel.render(earlyAndLate(first), finding);
    const onNotes = (notes: readonly string[]) => {
      this.#notes = { of: second.name, notes };
    };
    return this.#panel.render(twoLogs(first, second, onNotes), finding);
  }

  /** Asks for the second log, if one is wanted and not here. */
  #request({ source }: DataSession, other: string | null, second?: Source) {
    if (other === EARLY_AND_LATE.name || (second && second.name !== source.name)) return null;
    if (!savedFiles.isLoaded) return say("Looking for the second log in this browser…");
    const lack = second
      ? "The second log is the same as the first."
      : "The second log is not in this browser.";
    return html`<div class="${SECOND_LOG} wanted">
      ${say(`${other === NEW_LOG.name ? "" : lack} Drop a log with the same columns here, or open one.`)}
      ${this.#host.fileDrop.secondLogButton()}
    </div>`;
  }

  #reading({ name, title }: Source) {
    if (this.#notes?.of !== name) return nothing;
    return html`<details class="size">
      <summary>How ${quote(title)} was read</summary>
      ${this.#notes.notes.map((note) => html`<p>${note}</p>`)}
    </details>`;
  }
}

function say(text: string) {
  return html`<p class="quiet" role="status">${text}</p>`;
}

/** Why these cannot be compared, if so. */
function obstacleTo({ source, report, graph, fit }: DataSession, second?: Source) {
  const saved = [source, second].find((it) => it?.kind === "graph");
  if (saved)
    return say(
      `${quote(saved.title)} is a saved graph, which keeps no episodes. Only logs can be compared.`,
    );
  if (report?.problem || fit?.status.phase === "failed") {
    return say("The comparison appears once the log has a graph, below.");
  }
  if (!graph || hasEpisodes(graph)) return null;
  return say(
    `${quote(source.title)} is not divided into episodes. Under Columns, set one to “The episode”, or to an end flag.`,
  );
}
