// Graphs, surrogates and fidelity in the environments of `policygraph/envs`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { evaluate, PolicyGraph, play } from "policygraph";
import { envIds, loadAgent, makeEnv, suggestPredicates } from "policygraph/envs";
import { Kitchen } from "policygraph/overcooked";
import { assertClose, fails } from "./support.mjs";

const env = await makeEnv("CartPole-v1");
const discretizer = env.predicates({ pole_angle: [-0.03, 0, 0.03], pole_spin: [-0.3, 0, 0.3] });
const balancer = { act: ({ pole_angle, pole_spin }) => Number(10 * pole_angle + pole_spin > 0) };
const run = { env, agents: [balancer], discretizer, episodes: 10, seed: 1 };
const graph = await PolicyGraph.fit(run);

async function bundled(id, name = "ppo") {
  const env = await makeEnv(id);
  return { env, agents: [await loadAgent(name, env)] };
}

for (const id of envIds) {
  test(`${id}: a seed gives one graph for any number of workers, with no discretizer`, async () => {
    const fit = async (workers) =>
      PolicyGraph.fit({ ...(await bundled(id)), episodes: 12, seed: 1, workers });
    const [here, there] = [await fit(0), await fit(3)];
    assert.equal(there.save(), here.save());
    assert.equal(here.sources[0].settings.environment, id);

    const { env, agents } = await bundled(id);
    const [observation] = env.reset({ seed: 1 });
    const suggested = await suggestPredicates({ env, agents });
    assert.deepEqual(suggested.vocabulary, here.vocabulary);
    assert.deepEqual(here.what(observation), here.what(suggested.describe(observation)));
    const example = here.example(observation).observation;
    assert.deepEqual(suggested.describe(example), suggested.describe(observation));
  });
}

test("suggested cuts find a planted threshold, and graphs of one agent merge", async () => {
  const env = await makeEnv("MountainCar-v0");
  const run = {
    env,
    agents: [{ act: ({ velocity }) => (velocity >= 0.01 ? 2 : velocity >= 0 ? 1 : 0) }],
  };
  assert.deepEqual((await suggestPredicates(run)).cuts.velocity, [0, 0.01]);
  const [one, other] = await Promise.all(
    [1, 2].map((seed) => PolicyGraph.fit({ ...run, episodes: 2, seed })),
  );
  assert.equal(one.merge(other).stats.episodes, 4);
});

test("answers speak of features in words, with their units", async () => {
  assert.match(graph.when(1).text, /when the pole's spin is 0 rad\/s or more/);
  const lander = await makeEnv("LunarLander-v3");
  const [height, leg] = lander.predicates({ y: [0.5], left_leg: null }).vocabulary.variables;
  assert.deepEqual(
    [height.values[0].clause, leg.values[1].clause],
    ["my height is below 0.5", "my left leg is on the ground"],
  );
});

test("kept is the share of the lead over random play, where returns are negative too", async () => {
  const run = { ...(await bundled("MountainCar-v0")), episodes: 40, seed: 2 };
  const coarse = run.env.predicates({ velocity: [0] });
  const graph = await PolicyGraph.fit({ ...run, discretizer: coarse, seed: 1 });
  const fidelity = await evaluate({ ...run, graph, strategy: "greedy" });
  const meanOf = async (agent) => (await play({ ...run, agents: [agent] })).mean;
  const [original, surrogate] = await Promise.all(
    [run.agents[0], graph.surrogate({ env: run.env, strategy: "greedy" })].map(meanOf),
  );
  assert.equal(fidelity.random.mean, -200);
  assertClose(fidelity.kept, (surrogate + 200) / (original + 200), 1e-12);
  assert.ok(fidelity.kept < 1 && fidelity.transferredLearning > 1);
  assert.ok(
    fidelity.keptInterval.low < fidelity.kept && fidelity.kept < fidelity.keptInterval.high,
  );

  const { random, kept } = await evaluate({ ...run, graph, baseline: false });
  assert.deepEqual([random, kept], [null, null]);
  const aimless = { ...run, agents: [await loadAgent("random", run.env)] };
  assert.equal((await evaluate({ ...aimless, graph })).kept, null);
});

test("the baseline in your own environment draws evenly among the legal actions", async () => {
  const env = {
    reset: () => [0, { action_mask: [1, 1, 0, 1] }],
    step: (action) => [0, [0, 3, 100, 6][action], true, false, {}],
  };
  const run = {
    env,
    agents: [{ act: () => 3 }],
    discretizer: () => ({ only: 1 }),
    actions: 4,
    seed: 1,
  };
  const graph = await PolicyGraph.fit({ ...run, episodes: 2 });
  const { random, kept } = await evaluate({ ...run, graph, episodes: 600 });
  assertClose(random.mean, 3, 0.3);
  assert.equal(kept, 1);
});

test("a graph from a log is tested through its own cuts, if its columns are the features", async () => {
  const log = readFileSync(new URL("../../data/traces/cartpole.csv", import.meta.url), "utf8");
  const tried = async (text) =>
    evaluate({ ...run, discretizer: undefined, graph: await PolicyGraph.fromTraces(text) });
  const { surrogate, random } = await tried(log.replace("pole_angular_velocity", "pole_spin"));
  assert.ok(surrogate.mean > 3 * random.mean);
  await fails(() => tried(log), "mismatch", /pass a discretizer.*"pole_angular_velocity"/);
});

test("your own functions see the observation, and nothing that is hidden", async () => {
  const [env, seen] = [await makeEnv("LunarLander-v3"), new Set()];
  const look = (observation) => seen.add(Object.keys(observation).join()).size;
  const discretizer = (observation) => ({ look: look(observation) });
  await PolicyGraph.fit({ env, agents: [{ act: look }], discretizer, episodes: 1, seed: 1 });
  assert.deepEqual([...seen], ["x,y,vx,vy,angle,spin,left_leg,right_leg"]);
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
  // An episode that terminates is judged to its end.
  const falling = { env, agents: [{ act: () => 1 }], episodes: 2, seed: 3 };
  const steps = 2 * (await play(falling)).mean;
  assert.equal((await intentions.calibrate(falling)).all.count, steps);
});

test("what belongs to another environment is refused", async () => {
  const kitchens = { ...run, discretizer: new Kitchen("cramped_room").predicates() };
  await assert.rejects(PolicyGraph.fit(kitchens), { code: "mismatch", message: /overcooked/ });
  assert.throws(() => env.predicates({ angle: [0] }), { message: /"angle".*pole_angle/ });
});
