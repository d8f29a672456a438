// CartPole takes the path that a kitchen does. The package does not export it, so this reaches in.

import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, init, PolicyGraph, play } from "policygraph";
import { Kitchen } from "policygraph/overcooked";
import { loadAgent, makeEnv } from "../../dist/envs.js";

await init();
const env = await makeEnv("CartPole-v1");
const discretizer = env.predicates({ pole_angle: [-0.03, 0, 0.03], pole_spin: [-0.3, 0, 0.3] });
const balancer = { act: ({ pole_angle, pole_spin }) => Number(10 * pole_angle + pole_spin > 0) };
const run = { env, agents: [balancer], discretizer, episodes: 10, seed: 1 };
const graph = await PolicyGraph.fit(run);

test("a seed gives one graph for any number of workers", async () => {
  const random = { ...run, agents: [await loadAgent("random", env)], episodes: 50 };
  const fit = async (workers) => (await PolicyGraph.fit({ ...random, workers })).save();
  assert.equal(await fit(3), await fit(0));
});

test("a surrogate balances the pole, in workers too", async () => {
  assert.equal(graph.what({ pole_angle: 0.1, pole_spin: 1 }).actions[0].action, "1");
  const fidelity = await evaluate({ ...run, graph, strategy: "greedy", seed: 2 });
  assert.deepEqual([fidelity.original.mean, fidelity.surrogate.mean], [500, 500]);
  const agents = [graph.surrogate({ discretizer, strategy: "greedy" })];
  assert.equal((await play({ ...run, agents, seed: 2, workers: 2 })).mean, fidelity.surrogate.mean);
});

test("a function sees the same steps as the built-in discretizer", async () => {
  const own = await PolicyGraph.fit({
    ...run,
    discretizer: ({ pole_spin }) => ({ falling: pole_spin >= 0.3 }),
  });
  const decisions = (answer) => answer.actions.map(({ action, count }) => [action, count]);
  assert.deepEqual(decisions(own.what({ falling: true })), decisions(graph.what({ pole_spin: 1 })));
});

test("intentions are calibrated on fresh episodes", async () => {
  const intentions = graph.intentions({ catch: { when: { pole_spin: 1 }, action: 1 } });
  const { all } = await intentions.calibrate({ ...run, episodes: 2 });
  // The last 9 steps of each 500 are too near the end to be judged within 10.
  assert.equal(all.count, 2 * 491);
});

test("what belongs to another environment is refused", async () => {
  const kitchens = { ...run, discretizer: new Kitchen("cramped_room").predicates() };
  await assert.rejects(PolicyGraph.fit(kitchens), { code: "mismatch", message: /overcooked/ });
  const misnamed = { ...run, discretizer: env.predicates({ angle: [0] }) };
  await assert.rejects(PolicyGraph.fit(misnamed), { message: /"angle".*pole_angle/ });
});
