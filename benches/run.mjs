// Measures the wasm build. `npm run bench -- simulator questions` runs only those parts.

import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { init, PolicyGraph, play } from "policygraph";
import { Kitchen, kitchenNames, loadAgent, train } from "policygraph/overcooked";
import { initSync, KitchenHandle, kitchenSpec } from "../js/generated/policygraph.js";
import { run, stop } from "../scripts/lib/run.mjs";
import { installBrowser } from "../scripts/lib/test-tools.mjs";
import { measure, measureOnce, report } from "./measure.mjs";

const STEPS_PER_EPISODE = 400;

/** @param {import("policygraph/overcooked").AgentName} name */
async function pair(name, kitchen = "forced_coordination") {
  const env = new Kitchen(kitchen);
  const agent = await loadAgent(name, env);
  return { env, agents: [agent, agent], discretizer: env.predicates("D14"), seed: 1 };
}

/** @type {Record<string, () => Promise<void>>} */
const PARTS = {
  async simulator() {
    // The public API has no way to step without agents, so this uses the bindings.
    initSync({ module: readFileSync(new URL("../dist/policygraph.wasm", import.meta.url)) });
    const episodes = 20_000;
    for (const name of kitchenNames) {
      const kitchen = new KitchenHandle(kitchenSpec(name));
      const time = await measure(() => kitchen.playAtRandom(episodes, 1));
      report(`bare simulator, random actions, ${name}`, time, episodes * STEPS_PER_EPISODE);
    }
  },

  async fit() {
    const [random, episodes] = [await pair("random"), 1500];
    const steps = episodes * STEPS_PER_EPISODE;
    report(
      "play, random agents",
      await measure(() => play({ ...random, episodes, workers: 0 })),
      steps,
    );
    for (const name of /** @type {const} */ (["scripted", "ppo"])) {
      const cooks = await pair(name);
      for (const workers of [0, 2]) {
        const fit = async () => (await PolicyGraph.fit({ ...cooks, episodes, workers })).dispose();
        report(`fit 1,500 episodes, ${name}, D14, ${workers} workers`, await measure(fit), steps);
      }
    }
  },

  async training() {
    const steps = 3_000_000;
    for (const name of ["cramped_room", "counter_circuit", "tomato_bistro"]) {
      const time = await measureOnce(() =>
        train({ kitchen: new Kitchen(name), seed: 1, steps, workers: 1 }),
      );
      report(`train ppo, 3 million steps, ${name} (one run)`, time, steps);
    }
  },

  async questions() {
    const graph = await PolicyGraph.fit({
      ...(await pair("random", "coordination_ring")),
      episodes: 200,
    });
    const state = graph.neighbourhood({}).state;
    const size = `${graph.stats.nodes.toLocaleString("en")} nodes`;
    report(`what, ${size}`, await measure(() => graph.what(state)));
    report(`when, ${size}`, await measure(() => graph.when("Interact")));
    const untaken = graph.what(state).actions.at(-1)?.action ?? 0;
    report(`why not, ${size}`, await measure(() => graph.whyNot(untaken, state)));
    report(`save and load, ${size}`, await measure(() => PolicyGraph.load(graph.save()).dispose()));
  },

  traces: async () => run(process.execPath, ["benches/traces.mjs"]),
  checked: async () => run(process.execPath, ["benches/checked.mjs"]),

  async site() {
    await installBrowser();
    run(process.execPath, ["benches/site.mjs"]);
    run(process.execPath, ["benches/whole-graph.mjs"]);
  },
};

const chosen = process.argv.slice(2);
const unknown = chosen.find((name) => !(name in PARTS));
if (unknown) stop(`unknown part ${unknown}; expected any of: ${Object.keys(PARTS).join(", ")}`);
await init();
console.log(`\nNode ${process.version}, ${cpus().length} × ${cpus()[0]?.model}; medians of five\n`);
for (const [name, part] of Object.entries(PARTS)) {
  if (chosen.length === 0 || chosen.includes(name)) await part();
}
