// How well intentions and tested counterfactuals do for the bundled PPO agent, in wasm.
// `node benches/explanations.mjs calibration` runs only that part.

import { existsSync, readFileSync } from "node:fs";
import { init, PolicyGraph } from "policygraph";
import { loadOnnxAgent } from "policygraph/onnx";
import {
  Kitchen,
  kitchenDesires,
  kitchenNames,
  loadAgent,
  testWhyNot,
} from "policygraph/overcooked";
import { MACHINE, measureOnce } from "./measure.mjs";
import { askWhyNotInteract, whyNotQuestions } from "./why-not-questions.mjs";

const QUESTIONS = 1000;
/** Other people's cooks, for each seat. They are left out without the reference data. */
const MODELS = /** @type {const} */ ([
  ["ppo_sp", "ppo_sp"],
  ["ppo_bc", "ppo_bc"],
  ["sb3_ego", "sb3_alt"],
]);
const MODEL_FOLDER = new URL("../../shared/agents/", import.meta.url);

/** @typedef {{ env: Kitchen, agent: import("policygraph").Agent }} Cook */

/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** @type {Record<string, (cook: Cook) => Promise<Record<string, string | undefined>[]>>} */
const PARTS = {
  async calibration({ env, agent }) {
    const rows = [];
    const sets = ["D14", "D11"];
    for (const { predicates, player } of sets.flatMap((predicates) =>
      [0, 1].map((player) => ({ predicates, player })),
    )) {
      const run = { env, agents: [agent, agent], player, discretizer: env.predicates(predicates) };
      const graph = await PolicyGraph.fit({ ...run, episodes: 1500, seed: 1 });
      const intentions = graph.intentions(kitchenDesires(graph));
      const { all, attributed, desires } = await intentions.calibrate({ ...run, seed: 2 });
      rows.push({
        predicates,
        seat: String(player),
        error: all.error?.toFixed(3),
        "attributed only": attributed.error?.toFixed(4),
        "worst desire": Math.max(...desires.map((it) => it.all.error ?? 0)).toFixed(3),
        stated: percent(attributed.stated ?? 0),
        "came true": percent(attributed.observed ?? 0),
        "steps explained": percent(intentions.overall().intentionProbability),
      });
    }
    return rows;
  },

  async counterfactuals({ env, agent }) {
    /** @type {{ edits: number, movesCook: boolean, familiar: boolean, wall: number }[]} */
    const runs = [];
    for (const { state, action, player } of await whyNotQuestions(env, [agent, agent], QUESTIONS)) {
      const run = { edits: 0, movesCook: false, familiar: false };
      const { wall } = await measureOnce(async () => {
        const [best] = (await testWhyNot(action, state, { env, agent, player })).alternatives;
        Object.assign(run, best && { ...best, edits: best.edits.length });
      });
      runs.push({ ...run, wall });
    }
    const shareOf = (/** @type {(run: (typeof runs)[number]) => boolean} */ counts) =>
      percent(runs.filter(counts).length / runs.length);
    const times = runs.map(({ wall }) => 1e3 * wall).toSorted((a, b) => a - b);
    const time = (/** @type {number} */ rank) =>
      `${times[Math.floor(rank * times.length)]?.toFixed(1)} ms`;
    const byEdits = [1, 2, 3].map((size) => shareOf((it) => it.edits === size));
    return [
      {
        "1, 2, 3 edits": byEdits.join(", "),
        answered: shareOf(({ edits }) => edits > 0),
        "moves the cook": shareOf(({ movesCook }) => movesCook),
        familiar: shareOf(({ familiar }) => familiar),
        median: time(0.5),
        "95th percentile": time(0.95),
      },
    ];
  },

  async interact({ env }) {
    /** @type {[string, import("./why-not-questions.mjs").Pair, number][]} */
    const teams = [];
    for (const name of /** @type {const} */ (["ppo", "gail", "ppo-with-gail", "scripted"])) {
      const agent = await loadAgent(name, env);
      teams.push([name, [agent, agent], 200]);
    }
    const load = (/** @type {string} */ model) =>
      loadOnnxAgent(readFileSync(new URL(`${model}_${env.name}.onnx`, MODEL_FOLDER)), {
        kitchen: env,
      });
    for (const [first, second] of existsSync(MODEL_FOLDER) ? MODELS : []) {
      teams.push([first, [await load(first), await load(second)], 100]);
    }
    const rows = [];
    for (const [agent, pair, count] of teams) {
      const shares = Object.entries(await askWhyNotInteract(env, pair, count));
      rows.push({ agent, ...Object.fromEntries(shares.map(([name, it]) => [name, percent(it)])) });
    }
    return rows;
  },
};

await init();
console.log(`\n${MACHINE}`);
const chosen = process.argv.slice(2);
for (const [name, part] of Object.entries(PARTS)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  const rows = [];
  for (const kitchen of kitchenNames.slice(0, 5)) {
    const env = new Kitchen(kitchen);
    const measured = await part({ env, agent: await loadAgent("ppo", env) });
    rows.push(...measured.map((row) => ({ kitchen, ...row })));
  }
  console.log(`\n${name}`);
  console.table(rows);
}
