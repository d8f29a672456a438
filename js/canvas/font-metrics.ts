// Measures text where there is no canvas.

import type { Ruler } from "./svg-pen.js";

/** These fonts all have the widths below. */
export const MEASURED_FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";

/** By hundredths of an em, rounded. Any other Latin, Greek or Cyrillic letter is taken as `USUAL`. */
const REGULAR = widths({
  19: "'",
  22: "ijl’",
  28: " !,./:;I[\\]ft|",
  33: "()-`r{}“”",
  39: '"*',
  50: "^Jcksvxyz",
  56: "≥≤#$0123456789?L_abdeghnopqu",
  58: "+<=>~−×",
  61: "FTZ",
  67: "&ABEKPSVXY",
  72: "CDHNRUw",
  78: "GOQ",
  83: "Mm",
  89: "%",
  100: "W@",
});
const BOLD = widths({
  28: " ',./I\\ijl|’",
  33: "!()-:;[]`ft",
  39: "*r{}",
  50: '"z“”',
  56: "≥≤#$0123456789J_aceksvxy",
  58: "+<=>^~−×",
  61: "?FLTZbdghnopqu",
  67: "EPSVXY",
  72: "&ABCDHKNRU",
  78: "GOQw",
  83: "M",
  89: "%m",
  100: "W@",
});
const USUAL = 64;
const FIRST_WIDE_LETTER = "\u1100";

function widths(letters: Readonly<Record<number, string>>): Map<string, number> {
  const entries = Object.entries(letters);
  return new Map(entries.flatMap(([width, all]) => [...all].map((it) => [it, Number(width)])));
}

export class FontMetrics implements Ruler {
  font = `400 10px ${MEASURED_FONT}`;

  measureText(text: string): { width: number } {
    const [weight = 400, size = 10] = this.font.split(" ").map(Number.parseFloat);
    const table = weight > 400 ? BOLD : REGULAR;
    const widthOf = (letter: string) =>
      table.get(letter) ?? (letter < FIRST_WIDE_LETTER ? USUAL : 100);
    return { width: ([...text].reduce((sum, letter) => sum + widthOf(letter), 0) * size) / 100 };
  }
}
