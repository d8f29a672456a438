import { html, nothing } from "lit";

const NOTICE_EVENT = "notice";

/** Has the page around a control show a notice. */
export function raiseNotice(control: Element, notice: string): void {
  control.dispatchEvent(new CustomEvent(NOTICE_EVENT, { detail: notice, bubbles: true }));
}

export function onNotice(page: Element, show: (notice: string) => void): void {
  page.addEventListener(NOTICE_EVENT, (event) => show((event as CustomEvent<string>).detail));
}

/** What could not be done as asked. */
export function noticeBar(notices: readonly string[], onDismiss: () => void) {
  if (notices.length === 0) return nothing;
  return html`<div class="notices" role="alert">
    <div>${notices.map((notice) => html`<p>${notice}</p>`)}</div>
    <button type="button" class="link" @click=${onDismiss}>Dismiss</button>
  </div>`;
}
