// Intervals of returns, and when a share of them means anything.

import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, PolicyGraph, play } from "policygraph";
import { assertClose } from "./support.mjs";

/** Episodes of one step, which pay `pay(episode, action)`. */
function lottery(episodes, pay) {
  let played = 0;
  return {
    actionSpace: { n: 2 },
    reset: () => [0, {}],
    step: (action) => [0, pay(played++ % episodes, action), true, false, {}],
  };
}

const always = (action) => [{ act: () => action }];
const playing = (returns) => {
  const env = lottery(returns.length, (episode) => returns[episode]);
  return play({ env, agents: always(0), episodes: returns.length });
};

/** The original takes action 0, and the graph has seen only action 1. */
async function comparing(original, surrogate) {
  const episodes = original.length;
  const env = lottery(episodes, (episode, action) => [original, surrogate][action][episode]);
  const run = { env, episodes, discretizer: () => ({ x: 0 }) };
  const graph = await PolicyGraph.fit({ ...run, agents: always(1) });
  return evaluate({ ...run, graph, agents: always(0) });
}

/** Two hundred games, of which so many score one soup. */
const rarely = (soups, from = 0) =>
  Array.from({ length: 200 }, (_, game) => (game >= from && game < from + soups ? 20 : 0));

test("the interval of a mean is by Student's t", async () => {
  for (const [episodes, t] of [
    [2, 12.7062],
    [3, 4.30265],
    [4, 3.18245],
    [5, 2.77645],
    [20, 2.09302],
    [200, 1.97196],
  ]) {
    const { mean, sd, low, high } = await playing(Array.from({ length: episodes }, (_, it) => it));
    const error = sd / Math.sqrt(episodes);
    assertClose((high - mean) / error, t, 1e-4, `${episodes} episodes:`);
    assertClose((mean - low) / error, t, 1e-4, `${episodes} episodes:`);
  }
});

test("equal returns have no spread at all, whatever their sum rounds to", async () => {
  const { mean, sd, low, high } = await playing(Array(7).fill(0.1));
  assert.deepEqual([mean, sd, low, high], [0.1, 0, 0.1, 0.1]);
});

test("a score that is small beside its uncertainty is not comparable", async () => {
  const small = await comparing(rarely(11), rarely(2, 50));
  assert.equal(small.comparable, false);
  assert.equal(small.transferredLearningInterval.low, 0, "no share of soups is negative");
  assert.equal((await comparing(rarely(0), rarely(2))).comparable, false);
  assert.equal((await comparing([200], [100])).comparable, false);
  assert.equal((await comparing(rarely(100), rarely(50))).comparable, true);
  assert.equal((await comparing([260, 260], [0, 20])).comparable, true);
});
