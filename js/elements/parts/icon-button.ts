import { html } from "lit/html.js";

const OUTLINES = {
  back: "M6 6h2.5v12H6zM18 6v12l-8.5-6z",
  forward: "M15.5 6H18v12h-2.5zM6 6l8.5 6L6 18z",
  play: "M8 5l12 7-12 7z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  plus: "M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z",
  minus: "M5 11h14v2H5z",
} as const;

export function iconButton(name: keyof typeof OUTLINES, label: string, onClick: () => void) {
  return html`<button type="button" class="icon ${name}" aria-label=${label} title=${label} @click=${onClick}>
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${OUTLINES[name]} /></svg>
  </button>`;
}
