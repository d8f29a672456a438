import { html, nothing } from "lit";
import type { Choice } from "../../../js/ui/choices.js";
import { LongCall } from "../../../js/ui/long-call.js";
import { chosenFiles } from "../parts/file-button.js";
import { quote } from "../settings/link.js";
import { openFiles } from "./opening.js";
import { ownFiles } from "./own-files.js";
import type { Source } from "./sources.js";

const PRIVACY = "Files never leave your machine. This browser keeps them until you remove them.";

export interface IntakeHost {
  refresh(): void;
  notify(notice: string): void;
  show(source: Source): void;
}

/** Takes files that are dropped anywhere in the window or chosen with its button. */
export class Intake {
  readonly #host: IntakeHost;
  #listening: AbortController | null = null;
  #hovering = false;
  #opening: { names: string; job: LongCall<Source | string> } | null = null;
  #doubt: { question: string; choices: readonly Choice[]; answer(name: string): void } | null =
    null;

  constructor(host: IntakeHost) {
    this.#host = host;
  }

  listen(): void {
    this.#listening = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", hovering: boolean) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        // Passing from one element to another is no leaving.
        this.#hovering = hovering || (type === "dragleave" && event.relatedTarget !== null);
        if (type === "drop") this.#open([...event.dataTransfer.files]);
        this.#host.refresh();
      };
      addEventListener(type, listener, { signal: this.#listening?.signal });
    };
    on("dragover", true);
    on("dragleave", false);
    on("drop", false);
  }

  stop(): void {
    this.#listening?.abort();
    this.#opening?.job.cancel();
  }

  button() {
    return html`<div class="drop-zone">
      ${this.chooser("Open files")}
      <p><b>Or drop traces, a graph, a kitchen, a game or an ONNX model.</b> ${PRIVACY}</p>
      ${this.#hovering ? html`<div class="drop-veil"><p>Drop to open</p></div>` : nothing}
    </div>`;
  }

  /** A button that asks for files. `show` takes the place of the host's. */
  chooser(label: string, show?: IntakeHost["show"]) {
    const onChange = (event: Event) => this.#open(chosenFiles(event), show);
    return html`<label class="button primary">${label}<input type="file" class="visually-hidden" multiple @change=${onChange} /></label>`;
  }

  /** The progress of what is being opened, or the question that it waits on. */
  status() {
    if (!this.#opening) return nothing;
    const [{ names, job }, doubt] = [this.#opening, this.#doubt];
    const answer = ({ name, title }: Choice) =>
      html`<button type="button" class="button" @click=${() => doubt?.answer(name)}>${title}</button>`;
    return html`<div class="card intake">
      <p role="status">Opening ${names}… <b>${doubt?.question}</b></p>
      ${doubt?.choices.map(answer) ?? html`<progress aria-label="Progress" value=${job.status.phase === "running" ? job.status.share : 1}></progress>`}
      <button type="button" class="link" @click=${() => job.cancel()}>Cancel</button>
    </div>`;
  }

  async #open(files: readonly File[], show = this.#host.show): Promise<void> {
    if (files.length === 0) return;
    this.#opening?.job.cancel();
    const names = files.map(({ name }) => quote(name)).join(", ");
    const known = ownFiles.sources.map(({ name }) => name);
    const job = new LongCall(
      (controls) =>
        openFiles(files, { ...controls, ask: (...doubt) => this.#ask(controls.signal, ...doubt) }),
      this.#host.refresh,
    );
    this.#opening = { names, job };
    this.#host.refresh();
    await job.settled;
    if (this.#opening?.job !== job) return;
    this.#opening = null;
    const { status, result } = job;
    if (this.#listening?.signal.aborted) return;
    if (status.phase === "failed") {
      this.#host.notify(`${names} could not be opened: ${status.message}. Nothing was changed.`);
    } else if (typeof result === "string") location.assign(result);
    else if (result) {
      show(result);
      if (known.includes(result.name)) {
        this.#host.notify(`This file was already in the Data menu, as ${quote(result.title)}.`);
      }
    }
    this.#host.refresh();
  }

  #ask(signal: AbortSignal, question: string, choices: readonly Choice[]): Promise<string> {
    return new Promise<string>((answer, giveUp) => {
      signal.throwIfAborted();
      signal.addEventListener("abort", giveUp);
      this.#doubt = { question, choices, answer };
      this.#host.refresh();
    }).finally(() => {
      this.#doubt = null;
      this.#host.refresh();
    });
  }
}
