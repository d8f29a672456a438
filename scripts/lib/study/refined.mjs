// What D14 keeps of an agent, before and after the predicates proposed for it are added.

import { evaluate, PolicyGraph } from "policygraph";
import { proposePredicates } from "policygraph/overcooked";
import { markdownTable } from "./markdown.mjs";
import { percent, STRATEGIES } from "./table.mjs";

/**
 * @typedef {object} Pair
 * @property {string} name
 * @property {import("policygraph/overcooked").Kitchen} env
 * @property {import("policygraph").Agent[]} agents
 *
 * @typedef {object} Method
 * @property {number} seed
 * @property {number} episodes
 * @property {number} testEpisodes
 * @property {boolean} asPublished
 * @property {"sparse" | "total"} reward
 */

const HEADER = [
  "Kitchen",
  "Added",
  "Nodes",
  "Greedy keeps, %",
  "Stochastic keeps, %",
  "Stochastic, backing off, %",
  "Log-loss",
];

/**
 * A Markdown table, each cell of which gives the figure before and after.
 * @param {Pair[]} pairs
 * @param {Method} method
 */
export async function refinedStudy(pairs, method) {
  const rows = [];
  for (const pair of pairs) {
    console.error(pair.name);
    const { seed, episodes, asPublished } = method;
    const discretizer = pair.env.predicates("D14", { asPublished });
    const { together } = await proposePredicates({ ...pair, discretizer, seed, episodes });
    const added = together.map(({ predicate }) => predicate);
    const [before, after] = [await figures(pair, [], method), await figures(pair, added, method)];
    const cells = before.map((figure, column) => `${figure} → ${after[column]}`);
    rows.push([pair.name, added.map((name) => `\`${name}\``).join(", "), ...cells]);
  }
  return markdownTable(HEADER, rows);
}

/**
 * @param {Pair} pair
 * @param {string[]} added
 * @param {Method} method
 */
async function figures(
  { env, agents },
  added,
  { seed, episodes, testEpisodes, asPublished, reward },
) {
  const run = {
    env,
    agents,
    seed,
    discretizer: env.predicates(["D14", ...added], { asPublished }),
  };
  const graph = await PolicyGraph.fit({ ...run, episodes });
  const trial = { ...run, graph, episodes: testEpisodes, reward };
  const results = [];
  const tested = { ...trial, baseline: false };
  for (const strategy of STRATEGIES) results.push(await evaluate({ ...tested, strategy }));
  results.push(await evaluate({ ...tested, strategy: "stochastic", fallback: "coarser" }));
  graph.dispose();
  const kept = results.map(({ transferredLearning }) => percent(transferredLearning, 1));
  return [graph.stats.nodes, ...kept, results[0]?.logLoss.toFixed(2)];
}
