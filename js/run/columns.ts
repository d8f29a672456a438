import * as check from "../base/check.js";

type Cell = string | number | boolean | null;

const MOST_COLUMNS = 1024;
const MASKS = ["action_mask", "actionMask"];

/** Any observation as columns, named as a log's are: `obs_0` in an array, `hand.cards_0` in objects. */
export function columnsOf(observation: unknown): Record<string, Cell> {
  const cells: [string, Cell][] = [];
  let room = 2 * MOST_COLUMNS;
  const add = (name: string, value: unknown): void => {
    if (room-- === 0 || cells.length === MOST_COLUMNS) {
      const expected = `at most ${MOST_COLUMNS} values, or a discretizer that picks some`;
      throw check.invalid("the observation", observation, expected);
    }
    if (typeof value !== "object" || value === null) {
      cells.push([
        name || "obs",
        typeof value === "bigint" ? Number(value) : ((value ?? null) as Cell),
      ]);
      return;
    }
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    for (const [key, part] of Object.entries(value)) {
      if (isList) add(`${name || "obs"}_${key}`, part);
      else if (!MASKS.includes(key)) add(name ? `${name}.${key}` : key, part);
    }
  };
  add("", observation);
  return Object.fromEntries(cells);
}
