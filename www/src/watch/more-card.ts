import { html, nothing } from "lit";
import type { NameIn } from "../../../js/ui/choices.js";
import type { ObservedSituation } from "../../../js/ui/situation.js";
import { LazyPanel, type Panel, type PanelHost } from "./lazy-panel.js";
import { PANELS, panelsFor } from "./settings.js";
import type { Subject } from "./subject.js";

type OwnPanel = Exclude<NameIn<typeof PANELS>, "failures">;

const LOADERS: Record<OwnPanel, (host: PanelHost) => Promise<Panel>> = {
  intentions: async (host) =>
    new (await import("./intentions/intentions-panel.js")).IntentionsPanel(host),
  reactions: async (host) => new (await import("./reactions-panel.js")).ReactionsPanel(host),
  missing: async (host) => new (await import("./missing/missing-panel.js")).MissingPanel(host),
  sizes: async (host) => (await import("./sizes-panel.js")).sizesPanel(host),
  predicates: async (host) => new (await import("./predicates-panel.js")).PredicatesPanel(host),
};

/** The card under the questions. Its panels are closed until asked for. */
export class MoreCard {
  readonly #host: PanelHost;
  readonly #panels: ReadonlyMap<string, Panel>;

  /** `failures` is the page's to dispose of, since other cards use its episodes. */
  constructor(host: PanelHost, failures: Panel) {
    this.#host = host;
    // A faulty definition leaves no graph, and is put right in its panel.
    const lazy = (name: NameIn<typeof PANELS>): Panel =>
      name === "failures"
        ? { render: (...shown) => failures.render(...shown), dispose() {} }
        : new LazyPanel(host, LOADERS[name], { needsGraph: name !== "predicates" });
    this.#panels = new Map(PANELS.map(({ name }) => [name, lazy(name)]));
  }

  render(number: number, subject: Subject, situation: ObservedSituation) {
    const { session } = this.#host;
    const { more } = session.settings;
    for (const [name, panel] of this.#panels) if (name !== more) panel.dispose();
    return html`<section class="card more">
      <header>
        <h2><i>${number}</i> Look deeper</h2>
        <div class="questions" role="group" aria-label="Deeper questions">
          ${panelsFor(session.settings).map(
            ({ name, title }) => html`<div class="question ${name === more ? "chosen" : ""}">
              <button type="button" aria-expanded=${name === more}
                @click=${() => session.adjust({ more: name === more ? null : name })}>${name === "reactions" && subject.shown.env.players > 1 ? "Does it react to its partner?" : title}</button>
            </div>`,
          )}
        </div>
      </header>
      ${more ? this.#panels.get(more)?.render(subject, situation) : nothing}
    </section>`;
  }

  dispose(): void {
    for (const panel of this.#panels.values()) panel.dispose();
  }
}
