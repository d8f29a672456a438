import { html } from "lit/html.js";
import type { Progress, WorkOptions } from "../../base/monitor.js";
import type { Session } from "../session.js";

/** Long work that goes on behind an exhibit, and ends with it. */
export class Job<Result extends { dispose(): void }> {
  readonly #title: string;
  #share = 0;
  #result: Result | null = null;
  #failure: { error: unknown } | null = null;

  constructor(session: Session, title: string, work: (options: WorkOptions) => Promise<Result>) {
    this.#title = title;
    const onProgress = ({ done, total }: Progress) => {
      this.#share = done / (total || 1);
      session.redraw();
    };
    work({ signal: session.signal, onProgress })
      .then((result) => {
        this.#result = session.use(result);
      })
      .catch((error: unknown) => {
        this.#failure = { error };
      })
      .finally(() => session.redraw());
  }

  /** Null until the work is done. It throws if the work failed. */
  result(): Result | null {
    if (this.#failure) throw this.#failure.error;
    return this.#result;
  }

  progress() {
    return html`<label class="placeholder">${this.#title} <progress value=${this.#share}></progress></label>`;
  }
}
