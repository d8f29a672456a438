// Tested counterfactuals among features.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PolicyGraph } from "policygraph";
import { loadAgent, makeEnv, testWhyNot } from "policygraph/envs";
import { fails } from "./support.mjs";

const car = await makeEnv("MountainCar-v0");

/** It swings with its velocity, and coasts only if it is both far right and fast. */
async function plantedAgent() {
  const act = ({ position, velocity }) =>
    position >= 0 && velocity >= 0.02 ? 1 : velocity < 0 ? 0 : 2;
  const discretizer = car.predicates({ position: [0], velocity: [0, 0.02] });
  const graph = await PolicyGraph.fit({
    env: car,
    agents: [{ act }],
    discretizer,
    episodes: 30,
    seed: 1,
  });
  return graph.surrogate({ env: car, strategy: "greedy" });
}
const planted = { env: car, agent: await plantedAgent() };
const STATE = { position: -0.5, velocity: -0.01 };

test("one edit goes just past a planted threshold", async () => {
  const { verdict, alternatives, text, exhaustive } = await testWhyNot(2, STATE, planted);
  const [
    {
      edits: [{ feature, from, to }],
    },
  ] = alternatives;
  assert.deepEqual(
    [verdict, exhaustive, alternatives.length, feature, from],
    ["found", true, 1, "velocity", -0.01],
  );
  assert.ok(to >= 0 && to < 0.003, `${to}`);
  assert.equal(
    text,
    `As things are, I accelerate left. If my velocity were ${to} m/step instead of -0.01, I would accelerate right.`,
  );
});

test("two edits are given only where one is not enough", async () => {
  const [{ state, edits }] = (await testWhyNot(1, STATE, planted)).alternatives;
  assert.equal(edits.length, 2);
  assert.ok(state.position >= 0 && state.position < 0.03, `${state.position}`);
  assert.ok(state.velocity >= 0.02 && state.velocity < 0.023, `${state.velocity}`);
  const { verdict, text } = await testWhyNot(1, STATE, { ...planted, maxEdits: 1 });
  assert.equal(verdict, "none");
  assert.match(text, /No small edit was found/);
  assert.equal((await testWhyNot(0, STATE, planted)).verdict, "already");
});

test("all through a landing, each answer is true of the agent and could happen", async () => {
  const env = await makeEnv("LunarLander-v3");
  const agent = await loadAgent("ppo", env);
  let answers = 0;
  env.reset({ seed: 4 });
  for (let isOver = false; !isOver; isOver = env.step(agent.act(env.state))[2]) {
    const actual = env.state;
    if (actual.timestep % 20 !== 0) continue;
    for (const action of [0, 1, 2, 3]) {
      for (const { state, edits } of (await testWhyNot(action, actual, { env, agent }))
        .alternatives) {
        const changes = Object.fromEntries(edits.map(({ feature, to }) => [feature, to]));
        assert.deepEqual(state, { ...actual, ...changes });
        assert.equal(agent.act(state), action);
        assert.ok(state.y < 0.6 || state.left_leg + state.right_leg === 0, "a leg down in the sky");
        answers++;
      }
    }
  }
  assert.ok(answers > 50, `${answers}`);
});

test("a situation that play never brings is marked, and a familiar one comes first", async () => {
  const env = await makeEnv("CartPole-v1");
  const agent = await loadAgent("ppo", env);
  const ask = (state, more) => testWhyNot(1 - agent.act(state), state, { env, agent, ...more });
  const far = (await ask([2.3, -3, 0, 0], { maxEdits: 1 })).alternatives;
  assert.ok(far.length > 0);
  for (const { familiar, text } of far) assert.ok(!familiar && /outside my experience/.test(text));

  env.reset({ seed: 1 });
  for (let step = 0; step < 60; step++, env.step(agent.act(env.state))) {
    if (step % 15 === 0) assert.ok((await ask(env.state)).alternatives[0].familiar);
  }
});

test("the probabilities of an agent that draws its actions are its own, to the last digit", async () => {
  const run = { env: car, agents: [await loadAgent("ppo", car)], episodes: 20, seed: 1 };
  const graph = await PolicyGraph.fit({ ...run, discretizer: car.predicates({ velocity: [0] }) });
  const agent = graph.surrogate({ env: car });
  const { probabilities, alternatives, text } = await testWhyNot(2, STATE, { env: car, agent });
  assert.deepEqual(probabilities, agent.probabilities(STATE));
  assert.deepEqual(alternatives[0].probabilities, agent.probabilities(alternatives[0].state));
  assert.match(text, /^I am more likely to accelerate left \(\d\d%\)/);
});

test("what cannot be tested is refused", async () => {
  await fails(() => testWhyNot(3, STATE, planted), "unknown-action");
  await fails(() => testWhyNot(0, { position: 0 }, planted), "invalid-state", /velocity/);
  await fails(
    () => testWhyNot(0, STATE, { ...planted, maxEdits: 3 }),
    "invalid-argument",
    /1 to 2/,
  );
  await fails(
    () => testWhyNot(0, STATE, { env: car, agent: { act: () => 0 } }),
    "invalid-argument",
    /surrogate/,
  );
  await fails(
    async () => testWhyNot(0, [0, 0, 0, 0], { ...planted, env: await makeEnv("CartPole-v1") }),
    "mismatch",
  );
  await fails(() => testWhyNot(1, STATE, { ...planted, signal: AbortSignal.abort() }), "cancelled");
});
