import { html } from "lit";

/** A link into the manual, such as `onnx.html#outputs`. The one-file copy has only the words. */
export function manualLink(page: string, text: string) {
  const manual = document.querySelector<HTMLAnchorElement>(".masthead .manual");
  return manual ? html`<a href=${new URL(page, manual.href).href}>${text}</a>` : text;
}
