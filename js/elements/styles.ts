import { DEFAULTS } from "../canvas/palette.js";
import SHARED_RULES from "../ui/styles.css";

let sheet: CSSStyleSheet | undefined;

/** One sheet, shared by every element. */
export function styleSheet(): CSSStyleSheet {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(RULES);
  }
  return sheet;
}

const COLOURS = ["paper", "ink", "muted", "rule", "now", "flow", "highlight"] as const;

/** A class chooses the scheme, since `light-dark()` is newer than all else that the elements need. */
function colours(scheme: 0 | 1): string {
  return COLOURS.map((name) => `--${name}: var(--pg-${name}, ${DEFAULTS[name][scheme]});`).join("");
}

// Lengths are in pixels, because docs themes change the size of a rem.
const RULES = `
:host { display: block; margin-block: 16px; }
:host([hidden]) { display: none; }

.frame {
  /* Nothing is inherited but the --pg-* colours, and being hidden. */
  all: initial;
  visibility: inherit;
  direction: ltr;
  color-scheme: light;
  ${colours(0)}
  --wash: color-mix(in srgb, var(--flow) 9%, var(--paper));
  --serif: Charter, "Iowan Old Style", Georgia, "Noto Serif", "Liberation Serif", serif;
  display: block;
  container-type: inline-size;
  min-width: 260px;
  border: 1px solid var(--rule);
  border-radius: 12px;
  background: var(--paper);
  color: var(--ink);
  font: 13px / 1.4 -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Noto Sans",
    "Liberation Sans", Arial, sans-serif;
  overflow-wrap: anywhere;
}
.frame.dark { color-scheme: dark; ${colours(1)} }
/* A property cannot give itself a default, so the frame passes each on under another name. */
.frame > * { ${COLOURS.map((name) => `--pg-${name}: var(--${name});`).join("")} }

* { box-sizing: border-box; margin: 0; }
:focus-visible { outline: 2px solid var(--flow); outline-offset: 2px; }

${SHARED_RULES}

/* About as tall as what it waits for, so that the page does not jump. */
.loading { display: grid; place-items: center; height: 478px; color: var(--muted); }
.failure { padding: 12px 16px; border-left: 4px solid var(--now); border-radius: 11px; font-size: 14px; }

.panes { display: flex; }
.pane { display: flex; flex-direction: column; gap: 6px; min-width: 0; padding: 10px 14px; }
.pane > :is(canvas, .placeholder, .zoomable) { flex: none; width: 100%; height: 256px; }
.panes .kitchen { flex: 2 1 0; }
.panes .graph { flex: 3 1 0; border-left: 1px solid var(--rule); }
.kitchen > :is(canvas, .env-picture) { flex: 1 1 220px; height: 0; }
.pane:is(.summary, .map, .whole) > :is(canvas, .placeholder, .zoomable) { height: 380px; }
.zoomable canvas { width: 100%; height: 100%; }
.zoom { top: 40px; }

.heading, .hint { display: flex; flex-wrap: wrap; gap: 2px 10px; align-items: center; justify-content: space-between; min-height: 24px; }
.heading > b { font-size: 14px; }
.note { padding: 0 14px 12px 31px; }
.clock, .size, .hint, .note { color: var(--muted); font-size: 12px; font-variant-numeric: tabular-nums; }
.clock b { color: var(--ink); }
.kitchen .heading { flex-wrap: nowrap; white-space: nowrap; }
.kitchen .heading > b { overflow: hidden; text-overflow: ellipsis; }
.link { min-height: 24px; }
.playback { justify-content: center; }

.chips { margin: 0; font-size: 12px; }
.policygraph-view .chips { min-height: 0; }
/* A user's label may be longer than a line. */
.chip { display: block; height: auto; padding: 3px 8px; line-height: 18px; white-space: normal; }

.ask { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; padding: 12px 14px; border-top: 1px solid var(--rule); }
.question { max-width: 100%; height: 32px; font-size: inherit; }
.question button { flex: 1 0 auto; }
.question select { min-width: 0; max-width: 180px; }
.panes + .ask .reply { min-height: 46px; }
.sentence { margin: 0; font-size: 17px; }
.rules { padding: 4px 0 0 17px; }
.rules summary { width: fit-content; color: var(--flow); line-height: 24px; cursor: pointer; }
.rules ol { display: grid; gap: 4px; padding-left: 20px; }
.rules span { color: var(--muted); }

@media (hover: none) {
  .wheel { display: none; }
}

@container (640px <= width < 860px) {
  .kitchen:not(:only-child) .heading { display: grid; grid-template-rows: 24px 24px; justify-items: start; }
}

@container (width < 640px) {
  .panes { flex-direction: column; }
  .panes :is(.kitchen, .graph) { flex: none; }
  .panes .graph { border-top: 1px solid var(--rule); border-left: 0; }
  .kitchen > :is(canvas, .env-picture) { flex: none; height: min(62cqw, 250px); }
  .policygraph-demo .loading { height: 968px; }
  .panes + .ask .reply { min-height: 69px; }
}

@container (width < 420px) {
  .pane, .ask { padding-inline: 10px; }
  .panes .chips { min-height: 80px; }
  .question { width: 100%; }
  .sentence { font-size: 16px; }
  .panes + .ask .reply { min-height: 87px; }
}
`;
