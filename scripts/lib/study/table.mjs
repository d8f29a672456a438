// The study's results as tables.

import { markdownTable } from "./markdown.mjs";

/**
 * @typedef {object} Cell
 * @property {string} kitchen
 * @property {string} set
 * @property {string} strategy
 * @property {import("policygraph").Stats} stats
 * @property {import("policygraph").Fidelity} fidelity
 */

export const SETS = ["D11", "D12", "D13", "D14"];
export const STRATEGIES = /** @type {const} */ (["greedy", "stochastic"]);

/** @param {Cell[]} cells */
export function csv(cells) {
  const rows = cells.map(({ kitchen, set, strategy, stats, fidelity }) => ({
    kitchen,
    predicates: set,
    strategy,
    nodes: stats.nodes,
    edges: stats.edges,
    original_mean: fidelity.original.mean,
    original_sd: fidelity.original.sd,
    surrogate_mean: fidelity.surrogate.mean,
    surrogate_sd: fidelity.surrogate.sd,
    transferred_learning: fidelity.transferredLearning,
    transferred_learning_low: fidelity.transferredLearningInterval?.low,
    transferred_learning_high: fidelity.transferredLearningInterval?.high,
    deviation_ratio: fidelity.deviationRatio,
    unseen: fidelity.unseen,
    agreement: fidelity.agreement,
    log_loss: fidelity.logLoss,
  }));
  const rounded = (/** @type {unknown} */ value) =>
    typeof value === "number" ? +value.toFixed(4) : value;
  const lines = [Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.values(row).map(rounded))];
  return lines.map((line) => `${line.join(",")}\n`).join("");
}

/**
 * A row for each kitchen. Each cell lists D11, D12, D13 and D14.
 * @param {Cell[]} cells
 */
export function markdown(cells) {
  const header = [
    "Kitchen",
    "Original",
    "Nodes",
    "Greedy keeps, %",
    "Stochastic keeps, %",
    "Agreement, %",
  ];
  const rows = [...new Set(cells.map((cell) => cell.kitchen))].map((kitchen) => {
    const here = cells.filter((cell) => cell.kitchen === kitchen);
    const bySet = (/** @type {string} */ strategy, /** @type {(cell: Cell) => unknown} */ figure) =>
      here
        .filter((cell) => cell.strategy === strategy)
        .map(figure)
        .join(", ");
    const original = here[0]?.fidelity.original;
    return [
      kitchen,
      `${original?.mean.toFixed(0)} ± ${original?.sd.toFixed(0)}`,
      bySet("greedy", (cell) => cell.stats.nodes),
      ...STRATEGIES.map((strategy) =>
        bySet(strategy, (cell) => percent(cell.fidelity.transferredLearning)),
      ),
      bySet("greedy", (cell) => percent(cell.fidelity.agreement)),
    ];
  });
  return markdownTable(header, rows);
}

/** @param {number | null} share */
export function percent(share, digits = 0) {
  return share === null ? "–" : (share * 100).toFixed(digits);
}
