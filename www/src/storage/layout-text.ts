// Writes and amends the text of `.layout` files.

type Soup = readonly string[];

export const ONION_SOUP: Soup = ["onion", "onion", "onion"];

const FULL_SOUPS: readonly Soup[] = [
  ONION_SOUP,
  ["onion", "onion", "tomato"],
  ["onion", "tomato", "tomato"],
  ["tomato", "tomato", "tomato"],
];

const STRING_OR_COMMENT = /("""|'''|"|')(?:\\.|[^\\])*?\1|#[^\r\n]*/gs;

export function writeLayout(
  rows: readonly string[],
  soups: readonly Soup[],
  oldDynamics: boolean,
): string {
  return `{
    "grid": """${rows.join(`\n${" ".repeat(15)}`)}""",
    "start_all_orders": ${literal(ordersFor(soups))},
    "old_dynamics": ${literal(oldDynamics)},
}
`;
}

/** An order for each full soup that the dispensers in these rows can make. */
export function fullOrders(rows: readonly string[]) {
  return ordersFor(fullSoups(rows));
}

/** What a trained agent's file says of itself. Null if it is damaged. */
export function descriptionOf(bytes: Uint8Array<ArrayBuffer>) {
  try {
    // A safetensors file begins with the length of its JSON header, in eight bytes.
    const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
    const header = JSON.parse(new TextDecoder().decode(bytes.subarray(8, 8 + length)));
    return JSON.parse(header.__metadata__.policygraph);
  } catch {
    return null;
  }
}

/** A trained agent's file records its floor plan and its cooking rule, but not its orders. */
export function layoutOfAgent(bytes: Uint8Array<ArrayBuffer>): string {
  const { grid, oldDynamics } = descriptionOf(bytes);
  return writeLayout(grid, fullSoups(grid), oldDynamics);
}

/** Whether a valid layout gives the key a value. */
export function hasKey(layout: string, key: string): boolean {
  return new RegExp(`["']${key}["']\\s*:(?!\\s*(None|null))`).test(withoutComments(layout));
}

/** Adds keys at the end of a valid layout, where they win over earlier ones of the same name. */
export function withKeys(layout: string, keys: Readonly<Record<string, unknown>>): string {
  const code = withoutComments(layout);
  const lastEntry = code.slice(0, code.lastIndexOf("}")).trimEnd().replace(/,$/, "");
  const added = Object.entries(keys).map(([key, value]) => `,\n    ${entry(key, value)}`);
  return layout.slice(0, lastEntry.length) + added.join("") + layout.slice(lastEntry.length);
}

/** Comments become spaces, so that every other character keeps its place. */
function withoutComments(layout: string): string {
  return layout.replace(STRING_OR_COMMENT, (text, quote) =>
    quote ? text : " ".repeat(text.length),
  );
}

function fullSoups(rows: readonly string[]): Soup[] {
  const isStocked = (ingredient: string) =>
    rows.join().includes(ingredient === "onion" ? "O" : "T");
  return FULL_SOUPS.filter((soup) => soup.every(isStocked));
}

function ordersFor(soups: readonly Soup[]) {
  return soups.map((ingredients) => ({ ingredients }));
}

function entry(key: string, value: unknown): string {
  return `${literal(key)}: ${literal(value)}`;
}

/** Plain data as Python writes it, so that Overcooked-AI can read the file too. */
function literal(value: unknown): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, inner]) => entry(key, inner));
  return `{${entries.join(", ")}}`;
}
