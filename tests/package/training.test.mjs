import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { play } from "policygraph";
import { agentNames, Kitchen, kitchenNames, loadAgent, train } from "policygraph/overcooked";
import { CLASSIC_KITCHENS, fails } from "./support.mjs";

const kitchen = new Kitchen("cramped_room");
const score = async (env, agents, episodes = 200) =>
  (await play({ env, agents, episodes, seed: 3 })).mean;

test("every bundled agent loads, and tells where it came from", async () => {
  for (const name of kitchenNames) {
    const env = new Kitchen(name);
    const trained = CLASSIC_KITCHENS.includes(name) ? ["ppo", "gail", "ppo-with-gail"] : ["ppo"];
    assert.deepEqual(agentNames(env), [...trained, "scripted", "random"]);
    for (const algorithm of trained) {
      const { info } = await loadAgent(algorithm, env);
      assert.deepEqual(
        [info.algorithm, info.kitchen, info.oldDynamics, info.command],
        [algorithm, name, env.oldDynamics, `npm run train -- ${algorithm} ${name}`],
      );
    }
  }
});

test("in wasm, ppo reaches its scores in the classic kitchens", async () => {
  for (const [index, least] of [255, 470, 325, 310, 265].entries()) {
    const env = new Kitchen(CLASSIC_KITCHENS[index]);
    const agent = await loadAgent("ppo", env);
    const mean = await score(env, [agent, agent]);
    assert.ok(mean >= least, `${env.name}: ${mean}`);
  }
});

test("training learns, reports its curve, and gives one file for a seed on any thread", async () => {
  const reports = [];
  const options = { kitchen, seed: 1, steps: 500_000 };
  const agent = await train({ ...options, onProgress: (report) => reports.push(report) });
  assert.ok((await score(kitchen, [agent, agent], 20)) > 150);
  assert.equal(reports.at(-1).done, reports.at(-1).total);
  assert.ok(reports.at(-1).score > 100);
  assert.deepEqual((await train({ ...options, workers: 0 })).save(), agent.save());
  const reloaded = await loadAgent(agent.save(), kitchen);
  assert.deepEqual(reloaded.probabilities(kitchen.state, 1), agent.probabilities(kitchen.state, 1));
});

test("gail learns from the human games, and ppo-with-gail from a gail partner", async () => {
  const gail = await train({ kitchen, algorithm: "gail", seed: 1, steps: 5000 });
  // People mostly stand still, which an untrained network would not.
  assert.ok(gail.probabilities(kitchen.state)[4] > 0.5);
  const options = { kitchen, algorithm: "ppo-with-gail", seed: 1, steps: 5000 };
  const [beside, besideBundled] = [
    await train({ ...options, partner: gail }),
    await train(options),
  ];
  assert.equal(beside.name, "ppo-with-gail");
  assert.notDeepEqual(beside.save(), besideBundled.save());
  await fails(
    () => train({ kitchen: new Kitchen("serving_hatch"), algorithm: "gail" }),
    "invalid-argument",
    /game/,
  );
});

test("training can be cancelled", async () => {
  for (const workers of [0, 1]) {
    const controller = new AbortController();
    const options = { kitchen, steps: 1e10, workers, signal: controller.signal };
    await fails(() => train({ ...options, onProgress: () => controller.abort() }), "cancelled");
  }
});

test("an agent in the wrong kitchen or under the other rule is a clear error", async () => {
  const agent = await loadAgent("ppo", kitchen);
  const [ring, manual] = [
    new Kitchen("coordination_ring"),
    new Kitchen("cramped_room", { oldDynamics: false }),
  ];
  await fails(
    () => loadAgent(agent.save(), ring),
    "mismatch",
    /trained for cramped_room.*another floor plan/,
  );
  await fails(
    () => play({ env: ring, agents: [agent, agent] }),
    "mismatch",
    /^agents\[0\].*trained for cramped_room/,
  );
  await fails(() => loadAgent("ppo", manual), "mismatch", /new cooking rule/);
  await fails(
    () => loadAgent("gail", new Kitchen("tomato_bistro")),
    "mismatch",
    /ppo, scripted, random/,
  );
  await fails(() => loadAgent(agent.save().slice(0, 900), kitchen), "invalid-file");
  assert.deepEqual(agentNames(manual), ["scripted", "random"]);
});

test("a version 1 file opens whole, and still plays well", async () => {
  const file = readFileSync(new URL("../fixtures/agent-v1.safetensors", import.meta.url));
  const agent = await loadAgent(file, kitchen);
  assert.ok(file.equals(agent.save()));
  assert.ok((await score(kitchen, [agent, agent], 20)) > 250);
});

test("a bundled agent saves as its file", async () => {
  const file = readFileSync(new URL("../../agents/ppo/cramped_room.safetensors", import.meta.url));
  assert.ok(file.equals((await loadAgent("ppo", kitchen)).save()));
});
