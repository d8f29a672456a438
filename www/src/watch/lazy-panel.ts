import { html, nothing } from "lit";
import type { State } from "policygraph";
import { LongCall } from "../../../js/ui/long-call.js";
import type { ObservedSituation } from "../../../js/ui/situation.js";
import { AWAITING_GRAPH } from "../../../js/ui/words.js";
import type { Choose } from "./controls.js";
import type { Settings } from "./settings.js";
import type { Subject } from "./subject.js";
import type { WatchSession } from "./watch-session.js";

/** What the Watch page lets a panel see and do. */
export interface PanelHost {
  readonly session: WatchSession;
  readonly refresh: () => void;
  readonly choose: Choose;
  readonly inspect: (state: State) => void;
  /** Opens a panel of "Look deeper", and scrolls to it. */
  readonly reveal: (more: Settings["more"]) => void;
  readonly goTo: (selector: string) => void;
}

export interface Panel {
  render(subject: Subject, situation: ObservedSituation): unknown;
  /** Stops and frees its work. It may be rendered again. */
  dispose(): void;
}

/** A panel whose code is fetched when it is first shown, and by default not before there is a graph. */
export class LazyPanel<Loaded extends Panel = Panel> implements Panel {
  readonly #start: () => LongCall<Loaded>;
  readonly #needsGraph: boolean;
  #loading: LongCall<Loaded> | null = null;

  constructor(
    host: PanelHost,
    load: (host: PanelHost) => Promise<Loaded>,
    { needsGraph = true } = {},
  ) {
    this.#needsGraph = needsGraph;
    this.#start = () => new LongCall(() => load(host), host.refresh);
  }

  /** Null until its code is there, which is fetched if it `isWanted`. */
  loaded(isWanted = false): Loaded | null {
    if (isWanted) this.#loading ??= this.#start();
    return this.#loading?.result ?? null;
  }

  render(subject: Subject, situation: ObservedSituation) {
    if (!this.#loading && this.#needsGraph && !subject.graph) return awaitingGraph();
    this.#loading ??= this.#start();
    const { status } = this.#loading;
    if (status.phase === "done") return status.result.render(subject, situation);
    if (status.phase !== "failed") return nothing;
    return html`<p role="alert">This part could not be fetched. Reload the page to try again.</p>`;
  }

  dispose(): void {
    this.#loading?.result?.dispose();
  }
}

export function awaitingGraph() {
  return html`<p class="quiet">${AWAITING_GRAPH}</p>`;
}
