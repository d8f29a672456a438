/** Each colour's light and dark default. The custom property `--pg-<name>` overrides it. */
const DEFAULTS = {
  paper: ["#ffffff", "#1c212b"],
  ink: ["#1f2633", "#e9ecf2"],
  muted: ["#5d6675", "#a0a9b8"],
  rule: ["#dcdfe5", "#39414f"],
  now: ["#d5362e", "#ff6f63"],
  flow: ["#3d5a8a", "#9dbbf0"],
  highlight: ["#ffc933", "#ffd04d"],
  floor: ["#f7f1e6", "#404859"],
  "floor-tile": ["#efe7d8", "#464f61"],
  counter: ["#dfbd8f", "#8a6d4c"],
  "counter-edge": ["#bd9463", "#5b4631"],
} as const;

export type Palette = Readonly<Record<keyof typeof DEFAULTS, string>>;

/** The colours in force on an element, whose `color-scheme` decides between the defaults. */
export function readPalette(style: CSSStyleDeclaration, prefersDark: boolean): Palette {
  const schemes = style.colorScheme.split(" ");
  const dark = schemes.includes("dark") && (prefersDark || !schemes.includes("light"));
  const entries = Object.entries(DEFAULTS).map(([name, defaults]) => [
    name,
    style.getPropertyValue(`--pg-${name}`).trim() || defaults[dark ? 1 : 0],
  ]);
  return Object.fromEntries(entries);
}
