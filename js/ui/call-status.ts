import { html, nothing } from "lit/html.js";
import type { LongCall } from "./long-call.js";

export interface CallWords {
  /** "Counting what the cook does…" */
  readonly running: string;
  /** The label of the button that starts it again. */
  readonly again: string;
}

/** A call's progress with a way to cancel it, or why it ended with a way to start again. */
export function callStatus(
  call: LongCall<unknown>,
  words: CallWords,
  onRetry = () => call.restart(),
) {
  const { status } = call;
  if (status.phase === "done") return nothing;
  const running = status.phase === "running";
  const ending = status.phase === "failed" ? `That did not work: ${status.message}` : "Cancelled.";
  // One button in both phases, so that the focus stays on it.
  return html`<div class="call-status">
    <p role="status">${running ? words.running : ending}</p>
    ${running ? html`<progress aria-label="Progress" value=${status.share}></progress>` : nothing}
    <button type="button" class="button" @click=${running ? () => call.cancel() : onRetry}>
      ${running ? "Cancel" : words.again}
    </button>
  </div>`;
}
