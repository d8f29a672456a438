/** Each colour's light and dark default. The custom property `--pg-<name>` overrides it. */
export type ColourDefaults = Readonly<Record<string, readonly [light: string, dark: string]>>;

export type Colours<Defaults> = Readonly<Record<keyof Defaults, string>>;

export const DEFAULTS = {
  paper: ["#ffffff", "#1c212b"],
  ink: ["#1f2633", "#e9ecf2"],
  muted: ["#5d6675", "#a0a9b8"],
  rule: ["#dcdfe5", "#39414f"],
  now: ["#d5362e", "#ff6f63"],
  flow: ["#3d5a8a", "#9dbbf0"],
  highlight: ["#ffc933", "#ffd04d"],
  "kind-1": ["#454d5c", "#c4cad6"],
  "kind-2": ["#1f7fd1", "#5cb0f5"],
  "kind-3": ["#a2672f", "#d9a066"],
  "kind-4": ["#14957c", "#4fd1b5"],
  "kind-5": ["#9350c8", "#c795f0"],
  "kind-6": ["#d6589f", "#f590c7"],
  "kind-7": ["#7c9420", "#b3cc52"],
  "kind-8": ["#3a3f9e", "#8c90ff"],
  // After Okabe and Ito's colours, which stay apart in the common kinds of colour blindness.
  "action-1": ["#0072b2", "#4aa8e8"],
  "action-2": ["#009e73", "#35c9a0"],
  "action-3": ["#dd8a00", "#f0a830"],
  "action-4": ["#c4609a", "#e893c2"],
  "action-5": ["#3b2a8c", "#a79cf5"],
  "action-6": ["#7f4a12", "#b98650"],
  "action-7": ["#56b4e9", "#b5e2fb"],
  "action-8": ["#8f8f24", "#d6d66b"],
} as const;

export type Palette = Colours<typeof DEFAULTS>;

/** Text on the highlight colour, which is bright in both schemes. */
export const ON_HIGHLIGHT = "#1f2633";

/** How many values of a variable can have colours of their own. */
export const KINDS = 8;

/** The colour of a variable's value, by its position. */
export function kindColour(palette: Palette, kind: number): string {
  return palette[`kind-${kind + 1}` as keyof Palette] ?? palette.flow;
}

/** The colours in force on an element, whose `color-scheme` decides between the defaults. */
export function readColours<Defaults extends ColourDefaults>(
  defaults: Defaults,
  style: CSSStyleDeclaration,
  prefersDark: boolean,
): Colours<Defaults> {
  const schemes = style.colorScheme.split(" ");
  const dark = schemes.includes("dark") && (prefersDark || !schemes.includes("light"));
  const entries = Object.entries(defaultColours(defaults, dark)).map(([name, colour]) => [
    name,
    style.getPropertyValue(`--pg-${name}`).trim() || colour,
  ]);
  return Object.fromEntries(entries);
}

export function defaultColours<Defaults extends ColourDefaults>(
  defaults: Defaults,
  dark: boolean,
): Colours<Defaults> {
  const entries = Object.entries(defaults).map(([name, pair]) => [name, pair[dark ? 1 : 0]]);
  return Object.fromEntries(entries);
}
