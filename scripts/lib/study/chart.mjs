// The study's chart as SVG: for each kitchen, the share of the return that each surrogate keeps.

import { SETS, STRATEGIES } from "./table.mjs";

const PANEL = { width: 168, gap: 14, top: 92, height: 190 };
const LEFT = 52;
const COLOURS = { greedy: "#c8551b", stochastic: "#2f5d9b" };

/**
 * @param {import("./table.mjs").Cell[]} cells
 * @param {string} subtitle
 */
export function studyChart(cells, subtitle) {
  const kitchens = [...new Set(cells.map((cell) => cell.kitchen))];
  const highs = cells.map((cell) => cell.fidelity.transferredLearningInterval?.high ?? 0);
  const top = Math.min(2, Math.ceil(Math.max(1, ...highs) * 4) / 4);
  const y = (/** @type {number} */ share) =>
    (PANEL.top + PANEL.height * (1 - Math.min(Math.max(share, 0), top) / top)).toFixed(1);
  const ticks = Array.from({ length: top * 4 + 1 }, (_, tick) => tick / 4);

  const panels = kitchens.flatMap((kitchen, index) => {
    const left = LEFT + index * (PANEL.width + PANEL.gap);
    const x = (/** @type {string} */ set) =>
      left + (PANEL.width * (SETS.indexOf(set) + 0.5)) / SETS.length;
    const rule = (/** @type {number} */ tick) =>
      `<path d="M${left} ${y(tick)}h${PANEL.width}" stroke="${tick === 1 ? "#555" : "#e2e2e2"}"/>`;
    const point = (/** @type {import("./table.mjs").Cell} */ { set, strategy, fidelity }) => {
      const { transferredLearning: share, transferredLearningInterval: interval } = fidelity;
      if (share === null || interval === null) return "";
      const at = x(set) + (strategy === "greedy" ? -7 : 7);
      return mark(
        strategy,
        at,
        y(share),
        `<path d="M${at} ${y(interval.low)}V${y(interval.high)}"/>`,
      );
    };
    return [
      label(
        left + PANEL.width / 2,
        PANEL.top - 14,
        kitchen.replace("_", " "),
        'text-anchor="middle" font-weight="bold"',
      ),
      ...ticks.map(rule),
      ...SETS.map((set) =>
        label(x(set), PANEL.top + PANEL.height + 22, set, 'text-anchor="middle"'),
      ),
      ...cells.filter((cell) => cell.kitchen === kitchen).map(point),
    ];
  });

  const [width, height] = [
    LEFT + kitchens.length * (PANEL.width + PANEL.gap),
    PANEL.top + PANEL.height + 36,
  ];
  const legend = STRATEGIES.map((strategy, index) => {
    const at = width - 190 + index * 90;
    return mark(strategy, at, "24") + label(at + 10, 28, strategy);
  });
  const title = "Share of the return that the surrogate keeps, with 95% intervals";
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13" fill="#222">`,
    `<title>${title}</title><rect width="100%" height="100%" fill="#fff"/>`,
    label(12, 28, title, 'font-size="16" font-weight="bold"'),
    label(12, 48, subtitle),
    ...legend,
    ...ticks.map((tick) =>
      label(LEFT - 6, Number(y(tick)) + 4, `${tick * 100}%`, 'text-anchor="end"'),
    ),
    ...panels,
    "</svg>\n",
  ].join("\n");
}

/**
 * The strategies differ in shape as well as colour.
 * @param {string} strategy
 * @param {number} x
 * @param {string} y
 */
function mark(strategy, x, y, whisker = "") {
  const colour = strategy === "greedy" ? COLOURS.greedy : COLOURS.stochastic;
  const shape =
    strategy === "greedy"
      ? `<path d="M${x} ${y}m-4 -4h8v8h-8z"/>`
      : `<circle cx="${x}" cy="${y}" r="4"/>`;
  return `<g fill="${colour}" stroke="${colour}">${whisker}${shape}</g>`;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {string} text
 */
function label(x, y, text, attributes = "") {
  const escaped = text.replace(/[&<>]/g, (symbol) => `&#${symbol.charCodeAt(0)};`);
  return `<text x="${x}" y="${y}" ${attributes}>${escaped}</text>`;
}
