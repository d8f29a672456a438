// Rows of a binary file as JSON Lines, so that one reader gives every format its meaning.

/** Some lines, and the share of the file that has been read with them. */
export type Lines = readonly [text: string, share: number];

/** A binary table. Its lines can be asked for again. */
export interface BinaryTable {
  readonly notes: readonly string[];
  lines(): AsyncIterable<Lines> | Iterable<Lines>;
}

/** Making and reading this much text takes a few milliseconds. */
const PIECE_LENGTH = 128 << 10;

/** `share` tells how much of the file is read after a row. */
export function* inPieces(
  rows: number,
  line: (row: number) => string,
  share: (row: number) => number,
): Generator<Lines> {
  let text = "";
  for (let row = 0; row < rows; row++) {
    text += `${line(row)}\n`;
    if (text.length < PIECE_LENGTH && row + 1 < rows) continue;
    yield [text, share(row + 1)];
    text = "";
  }
}

/** Unlike `JSON.stringify`, it keeps 64-bit integers and infinities. */
export function toJson(value: unknown, isFloat32 = false): string {
  if (typeof value === "bigint") return String(value);
  if (typeof value === "number") {
    if (!Number.isFinite(value)) return `"${value}"`;
    return String(isFloat32 ? shortest(value) : value);
  }
  if (typeof value !== "object" || value === null || value instanceof Date) {
    return JSON.stringify(value ?? null);
  }
  if (Symbol.iterator in value) {
    return `[${Array.from(value as Iterable<unknown>, (item) => toJson(item, isFloat32))}]`;
  }
  const entry = ([key, item]: [string, unknown]) =>
    `${JSON.stringify(key)}:${toJson(item, isFloat32)}`;
  return `{${Object.entries(value).map(entry)}}`;
}

/** A float32 as numpy prints it: 0.1, and not 0.10000000149011612. */
function shortest(number: number): number {
  if (Number.isInteger(number)) return number;
  for (let digits = 7; digits <= 9; digits++) {
    const rounded = Number(number.toPrecision(digits));
    if (Math.fround(rounded) === number) return rounded;
  }
  return number;
}
