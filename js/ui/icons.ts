import { html } from "lit/html.js";

const OUTLINES = {
  restart: "M12 2v3a8 8 0 1 1-8 8h2.4A5.6 5.6 0 1 0 12 7.4v3L6.5 6.2z",
  back: "M6 6h2.5v12H6zM18 6v12l-8.5-6z",
  forward: "M15.5 6H18v12h-2.5zM6 6l8.5 6L6 18z",
  play: "M8 5l12 7-12 7z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  move: "M2 9h10V4l10 8-10 8v-5H2z",
  stay: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zM8 7h3v10H8zM13 7h3v10h-3z",
  interact:
    "M24 12l-6.2 2.4 2.7 6.1-6.1-2.7L12 24l-2.4-6.2-6.1 2.7 2.7-6.1L0 12l6.2-2.4-2.7-6.1 6.1 2.7L12 0l2.4 6.2 6.1-2.7-2.7 6.1z",
  save: "M10.8 3h2.4v8.6l3-3 1.7 1.7L12 16.2l-5.9-5.9 1.7-1.7 3 3zM4 18.6h16V21H4z",
  enlarge:
    "M3 3h7v2.4H5.4V10H3zM14 3h7v7h-2.4V5.4H14zM3 14h2.4v4.6H10V21H3zM18.6 14H21v7h-7v-2.4h4.6z",
  plus: "M10.8 4h2.4v6.8H20v2.4h-6.8V20h-2.4v-6.8H4v-2.4h6.8z",
  minus: "M4 10.8h16v2.4H4z",
  fit: "M3 5h18v14H3zM5.2 7.2v9.6h13.6V7.2zM9 10h6v4H9z",
} as const;

type IconName = keyof typeof OUTLINES;

export function icon(name: IconName) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path fill-rule="evenodd" d=${OUTLINES[name]} />
  </svg>`;
}

export function iconButton(name: IconName, label: string, onClick: (event: Event) => void) {
  return html`<button type="button" class="icon-button ${name}" aria-label=${label} title=${label} @click=${onClick}>
    ${icon(name)}
  </button>`;
}
