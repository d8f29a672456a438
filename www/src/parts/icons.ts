import { html } from "lit";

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
} as const;

export type IconName = keyof typeof OUTLINES;

export function icon(name: IconName) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path fill-rule="evenodd" d=${OUTLINES[name]} />
  </svg>`;
}
