// What learned predicates keep of an agent's score, and how long they take. It needs ../shared.
// docs/results.md has the figures. Arguments name the parts to run; by default, all.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { evaluate, init, inspectTraces, PolicyGraph } from "policygraph";
import * as envs from "policygraph/envs";
import { loadOnnxAgent } from "policygraph/onnx";
import { Kitchen, loadAgent } from "policygraph/overcooked";
import { output, root, stop } from "../scripts/lib/run.mjs";
import { measure, median, print, report } from "./measure.mjs";
import { installPeer, usePythonPackage } from "./peers/install.mjs";
import { CLASSIC_KITCHENS } from "./tasks.mjs";

const SEEDS = [1, 2, 3, 4, 5];
const LOGS = /** @type {const} */ ([
  ["ppo_cartpole", "CartPole-v1", 16],
  ["ppo_acrobot", "Acrobot-v1", 16],
  ["ppo_mountaincar", "MountainCar-v0", 16],
  ["ppo_lunarlander", "LunarLander-v3", 64],
  ["a2c_lunarlander", "LunarLander-v3", 64],
]);

/** @type {(...path: string[]) => string} */
const shared = (...path) => join(root, "../shared", ...path);
const logOf = (/** @type {string} */ agent) => shared("gymnasium/logs", `${agent}.csv.gz`);
const modelOf = (/** @type {string} */ agent) => shared("gymnasium/agents", `${agent}.onnx`);

/** @type {(states: number, agreement: number | undefined, kept: number[]) => string} */
const figures = (states, agreement = Number.NaN, kept) =>
  `${states} states, ${(100 * agreement).toFixed(1)}%, keeps ${median(kept).toFixed(2)} (least ${Math.min(...kept).toFixed(2)})`;

/** @type {(agent: string, id: string, leaves: number, graphs: string[]) => any} */
function inGymnasium(agent, id, leaves, graphs) {
  usePythonPackage();
  const files = [modelOf(agent), logOf(agent)];
  const script = ["benches/peers/play_gymnasium.py", id, ...files, String(leaves), ...graphs];
  return JSON.parse(output(installPeer("gymnasium"), script) ?? stop(`${script.join(" ")} failed`));
}

/**
 * Fits a graph with each seed, and plays its surrogate for 100 fresh episodes.
 * @param {string} title
 * @param {Pick<Parameters<typeof envs.suggestPredicates>[0], "agents"> & { env: any }} run
 * @param {{ maxStates?: number, strategy?: "greedy" | "stochastic", discretizer?: any, seeds?: number[] }} options
 */
async function tryOut(title, run, { maxStates, strategy = "greedy", discretizer, seeds = SEEDS }) {
  /** @type {Record<"states" | "agreement" | "share" | "seconds", number>[]} */
  const trials = [];
  for (const seed of seeds) {
    const predicates = maxStates ? { learn: { maxStates } } : { discretizer };
    const start = performance.now();
    const graph = await PolicyGraph.fit({ ...run, ...predicates, seed });
    const seconds = (performance.now() - start) / 1e3;
    const fresh = { ...run, discretizer, graph, strategy, episodes: 100, seed: 100 + seed };
    const baseline = !(run.env instanceof Kitchen);
    const { kept, transferredLearning, agreement } = await evaluate({ ...fresh, baseline });
    const share = kept ?? transferredLearning ?? Number.NaN;
    trials.push({ states: graph.stats.nodes, agreement, share, seconds });
    graph.dispose();
  }
  const [states, agreement, seconds] = /** @type {const} */ ([
    "states",
    "agreement",
    "seconds",
  ]).map((figure) => median(trials.map((trial) => trial[figure])));
  const shares = trials.map(({ share }) => share);
  print(title, `${figures(states ?? 0, agreement, shares)}, ${seconds?.toFixed(1)} s`);
}

/** @type {Record<string, () => Promise<void>>} */
const PARTS = {
  async logs() {
    const folder = mkdtempSync(join(tmpdir(), "policygraph-"));
    for (const [agent, id, maxStates] of LOGS) {
      const log = readFileSync(logOf(agent));
      const ours = [];
      for (const [name, options] of Object.entries({
        learned: { learn: { maxStates } },
        grid: {},
      })) {
        const [graph, path] = [await PolicyGraph.fromTraces(log, options), join(folder, name)];
        writeFileSync(path, graph.save());
        const { fidelity } = await inspectTraces(log, options);
        ours.push({ name, path, states: graph.stats.nodes, agreement: fidelity?.agreement });
      }
      const paths = ours.map(({ path }) => path);
      const { original, random, cart, graphs } = inGymnasium(agent, id, maxStates, paths);
      const kept = (/** @type {number[]} */ scores) =>
        scores.map((score, seed) => (score - random[seed]) / (original[seed] - random[seed]));
      for (const [index, { name, states, agreement }] of ours.entries()) {
        print(`${agent}, ${name}`, figures(states, agreement, kept(graphs[index])));
      }
      print(`${agent}, CART`, figures(cart.states, cart.agreement, kept(cart.scores)));
    }
    rmSync(folder, { recursive: true });
  },

  async asking() {
    const env = await envs.makeEnv("LunarLander-v3");
    for (const name of ["ppo_lunarlander", "a2c_lunarlander"]) {
      const agent = await loadOnnxAgent(readFileSync(modelOf(name)), { env, choose: "greedy" });
      await tryOut(name, { env, agents: [agent] }, { maxStates: 32 });
    }
    for (const id of envs.envIds) {
      const env = await envs.makeEnv(id);
      await tryOut(
        `${id}, ppo`,
        { env, agents: [await envs.loadAgent("ppo", env)] },
        { maxStates: 32 },
      );
    }
  },

  async kitchens() {
    for (const name of CLASSIC_KITCHENS) {
      const env = new Kitchen(name);
      const ours = await loadAgent("ppo", env);
      const run = { env, agents: [ours, ours] };
      await tryOut(`${name}, D14`, run, { discretizer: env.predicates("D14") });
      await tryOut(`${name}, learned`, run, { maxStates: 128 });
      await tryOut(`${name}, stochastic`, run, { maxStates: 256, strategy: "stochastic" });
    }
  },

  async models() {
    for (const name of CLASSIC_KITCHENS) {
      const kitchen = new Kitchen(name);
      const model = await loadOnnxAgent(readFileSync(shared(`agents/ppo_sp_${name}.onnx`)), {
        kitchen,
      });
      // One seed, since these networks take up to a minute a fit.
      await tryOut(
        `${name}, ppo_sp`,
        { env: kitchen, agents: [model, model] },
        { maxStates: 128, seeds: [1] },
      );
    }
  },

  async speed() {
    const [agent, id, maxStates] = LOGS[4];
    const log = gunzipSync(readFileSync(logOf(agent)))
      .toString()
      .split("\n", 40_001)
      .join("\n");
    const read = (/** @type {import("policygraph").FromTracesOptions} */ options) =>
      measure(async () => (await PolicyGraph.fromTraces(log, options)).dispose());
    const discretizer = await PolicyGraph.fromTraces(log, { learn: { maxStates } });
    const [whole, reading] = [await read({ learn: { maxStates } }), await read({ discretizer })];
    report("64 states from 40,000 rows, from the CSV's text", whole);
    report("The same less reading and counting by a given tree", {
      wall: whole.wall - reading.wall,
      cpu: whole.cpu - reading.cpu,
    });
    print(
      "scikit-learn's CART, from an array",
      `${(1e3 * inGymnasium(agent, id, maxStates, [])).toFixed(0)} ms`,
    );
  },
};

await init();
const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) {
  console.log(name);
  await (PARTS[name] ?? stop(`unknown part ${name}; expected ${Object.keys(PARTS).join(", ")}`))();
}
