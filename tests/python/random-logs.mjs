// Seeded logs and expressions, for holding other implementations of a discretizer against the engine.

import { seeded } from "../package/support.mjs";

const NUMBERS = [-2.5, -1, -0.5, 0, 0.1, 0.5, 1, 1.5, 3, 1e17, 1e300, "inf", "-inf", "", "NaN"];
const ITEMS = ["nothing", 'a "dish"', "it's", "back\\slash", "x'); DROP TABLE steps; --", "é", ""];

const quoted = (cell) => `"${String(cell).replaceAll('"', '""')}"`;
export const toCsv = (rows) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((it) => it.map(quoted).join()).join("\n");

export function picker(seed) {
  const draw = seeded(seed);
  return (items) => items[draw(items.length)];
}

/** Rows with awkward cells, in episodes of ten steps. */
export function awkwardRows(seed, count = 400) {
  const pick = picker(seed);
  return Array.from({ length: count }, (_, row) => {
    const [x, y, held] = [pick(NUMBERS), pick(NUMBERS), pick(ITEMS)];
    const seen = { x, "y`s [0]": y, lit: pick(["True", "False", ""]), held };
    const usual = held === ITEMS[1] || x === "" ? 2 : Number(x + y > 0.7);
    const action = pick([usual, usual, usual, usual, 0, 1, ""]);
    return { episode: Math.floor(row / 10), step: row % 10, ...seen, action };
  });
}

/** Options of `fromTraces` that make a variable of each of so many expressions over those rows. */
export function randomDefinitions(seed, count) {
  const pick = picker(seed);
  const text = () => JSON.stringify(pick(ITEMS.slice(0, -1)));
  const [unary, binary] = ["abs sign floor ceil round sqrt exp log sin cos", "atan2 hypot min max"];
  const number = (depth) => {
    const inner = () => number(depth - 1);
    if (depth === 0)
      return pick(["x", "x", "`y``s [0]`", "`y``s [0]`", "0", "2", ".5", "1e1", "pi"]);
    return pick([
      () => `${inner()} ${pick(["+", "-", "*", "/", "%", "**", "^"])} ${inner()}`,
      () => `(${inner()} ${pick(["+", "-", "*", "/", "%"])} ${inner()})`,
      () => `-${inner()}`,
      () => `${pick(unary.split(" "))}(${inner()})`,
      () => `${pick(unary.split(" "))}(${inner()})`,
      () => `${pick(binary.split(" "))}(${inner()}, ${inner()})`,
      () => `if(${condition(depth - 1)}, ${inner()}, ${inner()})`,
      () => `(${condition(depth - 1)})`,
    ])();
  };
  const condition = (depth) => {
    const [inner, compared] = [
      () => condition(depth - 1),
      () => pick(["<", "<=", ">", ">=", "==", "!="]),
    ];
    const plain = [
      () => pick(["lit", "lit == 'false'", "missing(held)", "missing(x)", "True", "0 <= x < 1"]),
      () => `held ${pick(["==", "!="])} ${text()}`,
      () => `held ${pick(["in", "not in"])} (${text()}, ${text()})`,
      () => `${number(0)} ${compared()} ${number(0)}`,
    ];
    if (depth === 0) return pick(plain)();
    return pick([
      () => `${inner()} ${pick(["and", "or", "&&"])} ${inner()}`,
      () => `not ${inner()}`,
      () => `missing(${number(depth - 1)})`,
    ])();
  };
  // The last digits of `exp` and the like differ between libraries.
  const expression = (at) => (at % 3 ? `round(64 * atan2(${number(2)}, 1))` : condition(2));
  const names = Array.from({ length: count }, (_, at) => `d${at}`);
  return {
    columns: { state: ["held"] },
    define: Object.fromEntries(names.map((name, at) => [name, expression(at)])),
    cuts: Object.fromEntries(names.map((name) => [name, null])),
  };
}
