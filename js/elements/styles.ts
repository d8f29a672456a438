import { DEFAULTS } from "../canvas/palette.js";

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
  display: block;
  container-type: inline-size;
  min-width: 260px;
  border: 1px solid var(--rule);
  border-radius: 12px;
  background: var(--paper);
  color: var(--ink);
  font: 13px / 1.4 -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Noto Sans",
    "Liberation Sans", Arial, sans-serif;
  accent-color: var(--flow);
  overflow-wrap: anywhere;
}
.frame.dark { color-scheme: dark; ${colours(1)} }

.frame * { box-sizing: border-box; margin: 0; }
:focus-visible { outline: 2px solid var(--flow); outline-offset: 2px; }
button, select { padding: 0; border: 0; background: none; color: inherit; font: inherit; cursor: pointer; }
.link { min-height: 24px; color: var(--flow); text-decoration: underline; text-underline-offset: 2px; }
.link[aria-disabled="true"] { color: var(--muted); text-decoration: none; opacity: 0.6; cursor: default; }
.icon { display: grid; flex: none; place-items: center; width: 32px; height: 32px; border-radius: 50%; }
.icon:hover { background: var(--wash); }
.icon svg { width: 20px; height: 20px; fill: currentColor; }
.icon:is(.play, .pause) { background: var(--ink); color: var(--paper); }

/* About as tall as what it waits for, so that the page does not jump. */
.loading { display: grid; place-items: center; height: 478px; color: var(--muted); }
.failure { padding: 12px 16px; border-left: 4px solid var(--now); border-radius: 11px; font-size: 14px; }
.placeholder { display: grid; gap: 10px; place-content: center; color: var(--muted); text-align: center; }

.panes { display: flex; }
.pane { display: flex; flex-direction: column; gap: 6px; min-width: 0; padding: 10px 14px; }
.pane > :is(canvas, .placeholder, .map) { flex: none; width: 100%; height: 256px; }
.panes .kitchen { flex: 2 1 0; }
.panes .graph { flex: 3 1 0; border-left: 1px solid var(--rule); }
.kitchen > canvas { flex: 1 1 220px; height: 0; }
.pane:is(.summary, .whole) > :is(canvas, .placeholder, .map) { height: 380px; }
.map { position: relative; }
.map canvas { width: 100%; height: 100%; }
.zoom { display: grid; position: absolute; right: 0; bottom: 40px; gap: 4px; }
.zoom .icon { border: 1px solid var(--rule); border-radius: 8px; background: var(--paper); }

.heading, .hint { display: flex; flex-wrap: wrap; gap: 0 10px; align-items: center; justify-content: space-between; min-height: 24px; }
.heading > b { font-size: 14px; }
.clock, .size, .hint { color: var(--muted); font-size: 12px; font-variant-numeric: tabular-nums; }
.clock b { color: var(--ink); }
.kitchen .heading { flex-wrap: nowrap; white-space: nowrap; }
.kitchen .heading > b { overflow: hidden; text-overflow: ellipsis; }
.playback { display: flex; gap: 2px; align-items: center; justify-content: center; }
.playback input { flex: 1; min-width: 0; height: 32px; margin-left: 6px; }

.tabs { display: flex; margin-bottom: 2px; padding: 2px; border-radius: 9px; background: var(--wash); }
.tabs button { height: 26px; padding-inline: 12px; border-radius: 7px; color: var(--muted); font-weight: 600; }
.tabs [aria-pressed="true"] { background: var(--paper); box-shadow: 0 0 0 1px var(--rule); color: var(--ink); }

.chips { display: flex; flex-wrap: wrap; gap: 4px; align-content: start; align-items: center; font-size: 12px; }
.chips > b { margin-right: 2px; color: var(--now); }
.chips .link { padding-inline: 3px; color: var(--muted); }
/* Room for the longest state, so that the page holds still while a game plays. */
.panes .chips { min-height: 52px; }
.chip { min-height: 24px; padding: 3px 8px; border-radius: 12px; background: var(--wash); color: var(--muted); line-height: 18px; cursor: default; }
.chip.telling { background: color-mix(in srgb, var(--now) 14%, var(--paper)); color: var(--ink); font-weight: 600; }
.chip.changed { box-shadow: inset 0 0 0 1.5px var(--now); color: var(--ink); }
button.chip:is(:hover, :focus-visible) { background: var(--highlight); color: #1f2633; }

.ask { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; padding: 12px 14px; border-top: 1px solid var(--rule); }
.questions { display: flex; flex-wrap: wrap; gap: 6px; }
.question { display: flex; align-items: center; max-width: 100%; height: 32px; border-radius: 16px; background: var(--wash); font-weight: 600; }
.question:hover { background: var(--rule); }
.question.asked { background: var(--flow); color: var(--paper); }
.question button { flex: 1 0 auto; height: 100%; padding-inline: 14px; border-radius: inherit; text-align: left; }
.question button:not(:last-child) { padding-right: 8px; }
.question select {
  min-width: 0;
  max-width: 180px;
  height: 24px;
  margin-right: 4px;
  padding-inline: 10px 24px;
  border-radius: 12px;
  outline-color: var(--highlight);
  outline-offset: 0;
  background:
    linear-gradient(45deg, transparent 50%, var(--muted) 50%) right 14px center / 5px 5px no-repeat,
    linear-gradient(135deg, var(--muted) 50%, transparent 50%) right 9px center / 5px 5px no-repeat
    var(--paper);
  color: var(--ink);
  text-overflow: ellipsis;
  appearance: none;
}
.panes + .ask .reply { min-height: 46px; }
.sentence {
  padding-left: 12px;
  border-left: 3px solid var(--flow);
  font: 17px / 1.35 Charter, "Iowan Old Style", Georgia, "Noto Serif", "Liberation Serif", serif;
}
.sentence.long { font-size: 15px; }
.rules { padding: 4px 0 0 15px; }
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
  .kitchen > canvas { flex: none; height: min(62cqw, 250px); }
  .policygraph-demo .loading { height: 966px; }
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
