// Stepping, copying and editing the environments of `policygraph/envs`, and their agents.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { play } from "policygraph";
import { agentNames, envIds, loadAgent, makeEnv, train } from "policygraph/envs";
import * as overcooked from "policygraph/overcooked";
import { finishEpisode } from "./gymnasium.mjs";
import { fails } from "./support.mjs";

const [cart, car, lander] = await Promise.all(envIds.map((id) => makeEnv(id)));
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

for (const env of [cart, car, lander]) {
  const agent = await loadAgent("ppo", env);

  test(`${env.id}: stepping by hand from a seed is the first episode of play`, async () => {
    env.reset({ seed: 7 });
    const { returns } = await play({ env, agents: [agent], episodes: 1, seed: 7 });
    assert.equal(finishEpisode(env, agent).total, returns[0]);
  });

  test(`${env.id}: a clone goes on as the original does, and apart from it`, () => {
    env.reset({ seed: 3 });
    for (let step = 0; step < 30; step++) env.step(agent.act(env.state));
    const [copy, before] = [env.clone(), env.state];
    const ending = finishEpisode(copy, agent);
    assert.deepEqual(env.state, before);
    assert.deepEqual([finishEpisode(env, agent), env.state], [ending, copy.state]);
  });

  test(`${env.id}: a state may be edited, or given as Gymnasium's array`, () => {
    const [observation] = env.reset({ seed: 1 });
    const edited = { ...env.state, [env.features[1].name]: 0.03125, timestep: env.horizon - 1 };
    env.reset({ state: edited });
    assert.deepEqual(env.state, edited);
    assert.equal(env.step(0)[3], true);
    const array = Float64Array.from(Object.values(observation));
    assert.deepEqual(env.reset({ state: array }), [observation, {}]);
    assert.equal(agent.act([...array]), agent.act(observation));
  });
}

test("bad input is refused by name, and the episode goes on", async () => {
  lander.reset({ seed: 1 });
  const { state } = lander;
  const reset = (changes) => () => lander.reset({ state: { ...state, ...changes } });
  await fails(
    reset({ vy: undefined }),
    "invalid-state",
    /state.vy is missing; expected each of x, y/,
  );
  await fails(reset({ vy: "0.1" }), "invalid-state", /state.vy is "0.1"; expected a number/);
  await fails(reset({ vy: Number.NaN }), "invalid-argument", /state.vy/);
  await fails(reset({ x: 1e30 }), "invalid-state", /state.x/);
  await fails(reset({ left_leg: 0.5 }), "invalid-state", /left_leg is 0.5; expected 0 or 1/);
  await fails(reset({ terrain: [1, 2] }), "invalid-state", /terrain.*11/);
  await fails(reset({ timestep: -1 }), "invalid-state", /timestep/);
  await fails(() => lander.reset({ state: [0, 1] }), "invalid-state", /2 numbers; expected x, y/);
  await fails(() => lander.reset(state), "invalid-argument", /not the state itself/);
  await fails(() => lander.step(4), "unknown-action", /0, 1, 2, 3/);
  await fails(() => lander.predicates({ vy: null }), "invalid-argument", /cuts.vy is null/);
  await fails(() => makeEnv("LunarLander-v2"), "unknown-name", /LunarLander-v3/);
  await fails(() => loadAgent("ppo-early", cart), "unknown-name", /one of: ppo, random/);
  assert.deepEqual(lander.state, state);
});

test("the bundled agents are good, and the early lander crashes now and then", async () => {
  for (const [env, least] of [
    [cart, 495],
    [car, -120],
    [lander, 230],
  ]) {
    const { mean } = await play({ env, agents: [await loadAgent("ppo", env)], seed: 1 });
    assert.ok(mean >= least, `${env.id}: ${mean}`);
  }
  assert.deepEqual(agentNames(lander), ["ppo", "ppo-early", "random"]);
  const early = await loadAgent("ppo-early", lander);
  const lastRewards = Array.from({ length: 200 }, (_, seed) => {
    lander.reset({ seed });
    return finishEpisode(lander, early).lastReward;
  });
  const share = (reward) => lastRewards.filter((it) => it === reward).length / lastRewards.length;
  assert.ok(share(-100) >= 0.15 && share(-100) <= 0.4, `${share(-100)} crash`);
  assert.ok(share(100) >= 0.5, `${share(100)} land`);
});

test("training in wasm gives the weights that training natively gave a bundled agent", async () => {
  for (const [env, name] of [
    [cart, "ppo"],
    [lander, "ppo-early"],
  ]) {
    const [bundled, reports] = [await loadAgent(name, env), []];
    const { seed, steps } = bundled.info;
    const trained = await train({ env, seed, steps, onProgress: (it) => reports.push(it) });
    const weights = (agent) => agent.save().slice(-8000);
    assert.deepEqual(weights(trained), weights(bundled));
    assert.equal(reports.at(-1).done, steps);
    assert.ok(reports.at(-1).score > (reports.find(({ score }) => score !== null).score ?? 0));
  }
});

test("PPO gets out of the valley, where random play is never rewarded", async () => {
  const agent = await train({ env: car, seed: 5, steps: 200_000, workers: 0 });
  const { mean } = await play({ env: car, agents: [await loadAgent(agent.save(), car)], seed: 1 });
  assert.ok(mean >= -120, `${mean}`);
});

test("training can be cancelled, and checks its options", async () => {
  const stop = new AbortController();
  const cancelled = () =>
    train({ env: lander, signal: stop.signal, onProgress: () => stop.abort() });
  await fails(cancelled, "cancelled");
  await fails(() => train({ env: cart, steps: 0 }), "invalid-argument", /steps is 0/);
  await fails(() => train({ env: cart, algorithm: "gail" }), "invalid-argument", /"ppo"/);
});

test("an agent file of version 2 opens, and only in its own environment", async () => {
  const [file, kitchen] = [fixture("agent-v2.safetensors"), new overcooked.Kitchen("cramped_room")];
  const agent = await loadAgent(file, cart);
  assert.equal((await play({ env: cart, agents: [agent], episodes: 5, seed: 1 })).mean, 500);
  assert.deepEqual(Buffer.from(agent.save()), file);
  await fails(() => loadAgent(file, car), "mismatch", /for CartPole-v1; expected.*MountainCar-v0/);
  await fails(() => play({ env: car, agents: [agent] }), "mismatch", /agents\[0\].*CartPole-v1/);
  await fails(() => overcooked.loadAgent(file, kitchen), "mismatch", /CartPole-v1.*a kitchen/);
  const cook = (await overcooked.loadAgent("ppo", kitchen)).save();
  await fails(() => loadAgent(cook, cart), "mismatch", /trained for a kitchen/);
  await fails(() => loadAgent(file.subarray(0, 900), cart), "invalid-file", /damaged/);
});
