// Agents that were trained in Gymnasium must not be able to tell our environments from it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { evaluate, PolicyGraph, play } from "policygraph";
import { loadAgent, makeEnv } from "policygraph/envs";
import { loadOnnxAgent } from "policygraph/onnx";
import { finishEpisode } from "./gymnasium.mjs";
import { assertClose, needsShared, readShared } from "./support.mjs";

const EPISODES = 300;
const readLog = (name) => gunzipSync(readShared(`gymnasium/logs/${name}.csv.gz`)).toString();

async function open(name) {
  const expected = JSON.parse(readShared("gymnasium/expected.json"))[name];
  const env = await makeEnv(expected.env);
  const agent = await loadOnnxAgent(readShared(`gymnasium/agents/${name}.onnx`), { env });
  return { expected, env, agent };
}

for (const name of ["ppo_cartpole", "ppo_mountaincar", "ppo_lunarlander", "a2c_lunarlander"]) {
  test(`${name} scores as it does in Gymnasium, and so does random play`, needsShared, async () => {
    const { expected, env, agent } = await open(name);
    assert.deepEqual(
      env.features.map((it) => it.name),
      expected.observation,
    );
    const random = await loadAgent("random", env);
    for (const [player, score] of [
      [agent, expected.mean],
      [random, expected.random],
    ]) {
      const { mean, sd } = await play({ env, agents: [player], episodes: EPISODES, seed: 1 });
      const error = sd * Math.sqrt(1 / EPISODES + 1 / expected.episodes);
      assertClose(mean, score, 3 * error, player.name);
    }
  });
}

test(
  "the A2C lander crashes as often as in Gymnasium, and flies as long",
  needsShared,
  async () => {
    const { expected, env, agent } = await open("a2c_lunarlander");
    let [crashes, steps] = [0, 0];
    for (let seed = 0; seed < EPISODES; seed++) {
      env.reset({ seed });
      const episode = finishEpisode(env, agent);
      crashes += Number(episode.lastReward === -100);
      steps += episode.steps;
    }
    assertClose(crashes / EPISODES, expected.crashed, 0.07);
    assertClose(steps / EPISODES, expected.steps, 0.1 * expected.steps);
  },
);

for (const name of ["ppo_cartpole", "ppo_mountaincar"]) {
  test(`the log of ${name} replays step for step`, needsShared, async () => {
    const { expected, env } = await open(name);
    const [header, ...lines] = readLog(name)
      .trim()
      .split(/\r?\n/, 3000)
      .map((it) => it.split(","));
    const rows = lines.map((cells) =>
      Object.fromEntries(header.map((key, at) => [key, cells[at]])),
    );
    const features = (row) => expected.observation.map((key) => Number(row[key]));
    let checked = 0;
    for (const [index, row] of rows.slice(0, -1).entries()) {
      const next = rows[index + 1];
      if (next.episode !== row.episode) continue;
      env.reset({ state: features(row) });
      const found = Object.values(env.step(Number(row.action))[0]);
      for (const [at, value] of features(next).entries()) assertClose(found[at], value, 1e-5);
      checked++;
    }
    assert.ok(checked > 2900);
  });
}

test(
  "a graph from Gymnasium's log predicts its agent here as well as there",
  needsShared,
  async () => {
    const { env, agent } = await open("ppo_lunarlander");
    const graph = await PolicyGraph.fromTraces(readLog("ppo_lunarlander"));
    const { agreement } = await evaluate({ env, agents: [agent], graph, episodes: 50, seed: 1 });
    // It is 70% on the log's held-out episodes.
    assertClose(agreement, 0.7, 0.04);
  },
);
