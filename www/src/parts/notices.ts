import { html, nothing } from "lit";

/** What could not be done as asked. */
export function noticeBar(notices: readonly string[], onDismiss: () => void) {
  if (notices.length === 0) return nothing;
  return html`<div class="notices" role="alert">
    <div>${notices.map((notice) => html`<p>${notice}</p>`)}</div>
    <button type="button" class="link" @click=${onDismiss}>Dismiss</button>
  </div>`;
}
