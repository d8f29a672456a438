import { html, nothing } from "lit";
import type { State } from "policygraph";
import { Job } from "../job.js";
import type { Moment } from "../moment.js";
import type { Choose } from "./controls.js";
import type { Study } from "./study.js";
import type { Watch } from "./watch.js";

/** What the Watch page lets a panel see and do. */
export interface PanelHost {
  readonly watch: Watch;
  readonly refresh: () => void;
  readonly choose: Choose;
  readonly inspect: (state: State) => void;
}

export interface Panel {
  render(study: Study, moment: Moment): unknown;
  /** Stops and frees its work. It may be rendered again. */
  dispose(): void;
}

/** A panel whose code is fetched when it is first shown, and not before there is a graph. */
export class LazyPanel implements Panel {
  readonly #start: () => Job<Panel>;
  #loading: Job<Panel> | null = null;

  constructor(host: PanelHost, load: (host: PanelHost) => Promise<Panel>) {
    this.#start = () => new Job(() => load(host), host.refresh);
  }

  render(study: Study, moment: Moment) {
    if (!this.#loading && !study.graph) return awaitingGraph();
    this.#loading ??= this.#start();
    const { status } = this.#loading;
    if (status.phase === "done") return status.result.render(study, moment);
    if (status.phase !== "failed") return nothing;
    return html`<p role="alert">This part could not be fetched. Reload the page to try again.</p>`;
  }

  dispose(): void {
    this.#loading?.result?.dispose();
  }
}

export function awaitingGraph() {
  return html`<p class="quiet">I can answer once the graph is built.</p>`;
}
