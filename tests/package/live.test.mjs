// The user's own environments, agents and discretizers.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { evaluate, PolicyGraph, play } from "policygraph";
import { CartPole } from "../../examples/cartpole.mjs";
import { root } from "../examples.mjs";
import { assertClose, fails, setUp } from "./support.mjs";

const always = (action) => ({ act: () => action });
const guesser = { act: (_, __, { random }) => Math.floor(random() * 2) };
const counts = ({ actions }) => Object.fromEntries(actions.map((it) => [it.action, it.count]));

/** Action 1 moves on, and pays. The third move ends the episode. */
function corridor(changes = {}) {
  const place = [0];
  return {
    actionSpace: { n: 2 },
    reset: () => [place.fill(0), {}],
    step(action) {
      place[0] += action;
      return [place, action, place[0] === 3, false, {}];
    },
    ...changes,
  };
}

const walk = { env: corridor(), agents: [always(1)], discretizer: ([at]) => ({ at }), episodes: 2 };

/** Each step pays an agent its action. `short` leaves after one step, and `long` after three. */
function relay() {
  return {
    possible_agents: ["short", "long"],
    async reset() {
      [this.time, this.agents] = [0, ["short", "long"]];
      return [{ short: 0, long: 0 }, {}];
    },
    async step(actions) {
      assert.deepEqual(Object.keys(actions), this.agents);
      const each = (value) => Object.fromEntries(this.agents.map((name) => [name, value(name)]));
      const ends = each((name) => name === "short" || this.time === 2);
      const result = [each(() => this.time + 1), actions, ends, each(() => false), {}];
      this.time++;
      this.agents = this.agents.filter((name) => !ends[name]);
      return result;
    },
  };
}

test("counts equal those kept by hand", async () => {
  const discretizer = ([, , angle, spin]) => ({ lean: angle > 0, swing: Math.round(spin) });
  const env = new CartPole();
  const [decisions, edges, nodes] = [new Map(), new Set(), new Set()];
  const step = env.step.bind(env);
  env.step = (action) => {
    const from = JSON.stringify(discretizer(env.state));
    const result = step(action);
    const to = JSON.stringify(discretizer(env.state));
    decisions.set(from, decisions.get(from) ?? { 0: 0, 1: 0 }).get(from)[action]++;
    edges.add(from + action + to);
    nodes.add(from).add(to);
    return result;
  };
  const graph = await PolicyGraph.fit({ env, agents: guesser, discretizer, episodes: 30, seed: 1 });
  assert.deepEqual([graph.stats.nodes, graph.stats.edges], [nodes.size, edges.size]);
  for (const [state, expected] of decisions) {
    assert.deepEqual(counts(graph.what(JSON.parse(state))), expected);
  }
});

test("a seed fixes the graph, in one run or two, and async or not", async () => {
  const discretizer = ([, , angle]) => ({ lean: angle > 0 });
  const run = { env: new CartPole(), agents: [guesser], discretizer, seed: 5, episodes: 6 };
  const saved = (await PolicyGraph.fit(run)).save();
  const first = await PolicyGraph.fit({ ...run, episodes: 2 });
  const rest = await PolicyGraph.fit({ ...run, episodes: 4, firstEpisode: 2 });
  assert.equal(first.merge(rest).save(), saved);
  const slow = {
    discretizer: async (it) => discretizer(it),
    agents: { act: async (...all) => guesser.act(...all) },
  };
  assert.equal((await PolicyGraph.fit({ ...run, ...slow })).save(), saved);
  assert.notEqual(
    (await PolicyGraph.fit({ ...run, seed: 6 })).stats.decisions,
    first.merge(rest).stats.decisions,
  );
});

test("an observation is read before the environment reuses it", async () => {
  const graph = await PolicyGraph.fit({ ...walk, actions: ["wait", "go"] });
  assert.deepEqual(graph.stats, { nodes: 4, edges: 3, decisions: 6, episodes: 2, sequences: 2 });
  assert.deepEqual(graph.example({ at: 1 }), {
    episode: 0,
    step: 1,
    player: 0,
    observation: "[1]",
  });
  assert.deepEqual(counts(graph.what({ at: 2 })), { go: 2, wait: 0 });
  assert.equal(PolicyGraph.load(graph.save()).surrogate(walk).act([2]), 1);
});

test("parallel agents leave at their own times, and can be pooled", async () => {
  const run = { env: relay(), agents: { short: always(5), long: always(2) }, episodes: 2 };
  assert.deepEqual((await play(run)).returns, [5, 5]);
  assert.deepEqual((await play({ ...run, player: "long" })).returns, [6, 6]);
  const both = { ...run, player: ["short", "long"], discretizer: (time) => time };
  const graph = await PolicyGraph.fit(both);
  assert.deepEqual(graph.stats, { nodes: 4, edges: 4, decisions: 8, episodes: 2, sequences: 4 });
  assert.deepEqual(counts(graph.what({ state: 0 })), { 2: 2, 5: 2 });
  const fidelity = await evaluate({ ...both, graph, strategy: "greedy" });
  assert.deepEqual([fidelity.original.mean, fidelity.surrogate.mean], [11, 8]);
  assert.equal(fidelity.agreement, 0.75);
});

test("a surrogate never takes a masked action", async () => {
  const graph = await PolicyGraph.fit({ ...walk, agents: [always(0)], maxSteps: 3 });
  const info = { action_mask: Int8Array.of(0, 1) };
  const open = corridor();
  const env = corridor({
    reset: () => open.reset().with(1, info),
    step: (it) => open.step(it).with(4, info),
  });
  const { surrogate, unseen } = await evaluate({ ...walk, env, graph, maxSteps: 3 });
  assert.deepEqual([surrogate.mean, unseen], [3, 1]);
  const agent = graph.surrogate({ discretizer: ({ observation }) => ({ at: observation }) });
  assert.deepEqual(agent.probabilities({ observation: 0 }), { 0: 1, 1: 0 });
  assert.deepEqual(agent.probabilities({ observation: 0, ...info }), { 0: 0, 1: 1 });
});

test("fidelity is judged among the legal actions", async () => {
  // One state, in which the agent takes the first legal action: 0 three times, and then 1.
  const masks = [
    [1, 1, 1],
    [1, 1, 1],
    [1, 1, 1],
    [0, 1, 1],
  ];
  let step;
  const env = {
    reset() {
      step = 0;
      return [0, { action_mask: masks[0] }];
    },
    step: () => [0, 0, ++step === masks.length, false, { action_mask: masks[step] }],
  };
  const first = { act: (_, __, { mask }) => mask.indexOf(1) };
  const run = { env, agents: first, discretizer: (it) => it, episodes: 1 };
  const graph = await PolicyGraph.fit(run);
  const { agreement, logLoss, unseen } = await evaluate({ ...run, graph });
  assert.deepEqual([agreement, unseen], [1, 0]);
  // Each legal action's count has a half added.
  assertClose(logLoss, -(3 * Math.log2(3.5 / 5.5) + Math.log2(1.5 / 2)) / 4, 1e-12);
  const unruly = await evaluate({ ...run, graph, agents: always(0) });
  assert.equal(unruly.agreement, 3 / 4);
  assertClose(unruly.logLoss, -(3 * Math.log2(3.5 / 5.5) + Math.log2(0.5 / 2)) / 4, 1e-12);
});

test("a surrogate bins numbers by the graph's cuts, and plays a bin's number", async () => {
  const saved = JSON.parse((await PolicyGraph.fit({ ...walk, actions: ["soft", "hard"] })).save());
  const [at] = saved.vocabulary.variables;
  at.cuts = [10, 20, 30];
  for (const value of at.values) value.name = `bin ${value.name}`;
  saved.vocabulary.actions[1].value = 0.75;
  const graph = PolicyGraph.load(JSON.stringify(saved));
  assert.equal(graph.example({ at: 20 }).observation, "[2]");
  const surrogate = graph.surrogate({ discretizer: async (at) => ({ at }), fallback: "uniform" });
  assert.equal(await surrogate.act(29.9), 0.75);
  assert.deepEqual(await surrogate.probabilities(30), { soft: 0.5, hard: 0.5 });
});

test("a function sees a kitchen as the built-in predicates do", async () => {
  const { env, agents } = await setUp();
  const predicates = env.predicates(["held", "pot_state"]);
  const described = (state, player) => predicates.describe(state, player);
  const run = { env, agents, player: 1, episodes: 2, seed: 1, workers: 0 };
  const ours = await PolicyGraph.fit({ ...run, discretizer: predicates });
  const theirs = await PolicyGraph.fit({ ...run, discretizer: described });
  assert.deepEqual(theirs.stats, ours.stats);
  assert.deepEqual(theirs.what({ held: "Onion" }).actions, ours.what({ held: "Onion" }).actions);
  const { observation } = theirs.example({ held: "Soup" });
  assert.equal(described(env.reset({ state: observation }), 1).held, "Soup");
  const trial = { ...run, graph: ours, strategy: "greedy" };
  const stepwise = await evaluate({ ...trial, discretizer: described });
  const builtIn = await evaluate({ ...trial, discretizer: predicates });
  // One sums the bits by decision and the other by state, so they round differently.
  assertClose(stepwise.logLoss, builtIn.logLoss, 1e-12);
  assert.deepEqual({ ...stepwise, logLoss: builtIn.logLoss }, builtIn);
});

test("any name stays text", async () => {
  const names = ["<img onerror=x>", "=1+1", 'a"b,c', "日本語", "__proto__"];
  const state = Object.fromEntries(names.map((name) => [name, name]));
  const env = corridor({ actionSpace: undefined, step: () => [[0], 0, true] });
  for (const name of names) {
    const run = { env, agents: always(name), discretizer: () => state, episodes: 1 };
    const graph = PolicyGraph.load((await PolicyGraph.fit(run)).save());
    assert.deepEqual(graph.when(name).states, [state]);
    assert.equal(graph.surrogate(run).act(0), name);
  }
});

test("a callback that throws is named, with its episode and step", async () => {
  const cause = new Error("boom");
  const boom = () => {
    throw cause;
  };
  const fit = (changes) => PolicyGraph.fit({ ...walk, ...changes });
  const late = ([at]) => (at === 2 ? Promise.reject(cause) : { at });
  await fails(
    () => fit({ discretizer: late }),
    "callback",
    /^episode 0, step 2: the discretizer threw: boom/,
  );
  await fails(() => fit({ agents: [{ act: boom }] }), "callback", /agents\[0\].act threw/);
  await fails(() => fit({ env: corridor({ reset: boom }) }), "callback", /env.reset threw/);
  await assert.rejects(fit({ env: corridor({ step: boom }) }), { code: "callback", cause });
  const graph = await fit({});
  await fails(() => graph.surrogate({ discretizer: boom }).act(0), "callback", /discretizer/);
});

test("mistakes say what was expected", async () => {
  const cases = [
    [{ env: {} }, "invalid-argument", /methods reset and step/],
    [{ env: corridor({ reset: () => [0.1, 0.2] }) }, "invalid-argument", /\[observation, info\]/],
    [{ env: corridor({ step: () => [[0], 0, false, {}] }) }, "invalid-argument", /truncated/],
    [{ env: corridor({ step: () => [[0], Number.NaN, true] }) }, "invalid-argument", /reward/],
    [{ agents: [always(2)] }, "unknown-action", /returned 2; expected one of: 0 to 1/],
    [{ agents: [always()] }, "invalid-argument", /name or number/],
    [{ agents: [] }, "invalid-argument", /one for each player/],
    [{ actions: ["a", "a"] }, "invalid-argument", /actions\[1\]/],
    [{ player: 1 }, "invalid-argument", /player is 1/],
    [{ env: relay(), agents: guesser, player: "tall" }, "invalid-argument", /"short", "long"/],
    [{ discretizer: undefined }, "invalid-argument", /a function/],
    [{ discretizer: (it) => it }, "invalid-argument", /result of the discretizer is an array/],
    [{ discretizer: () => ({}) }, "invalid-state", /at least one predicate/],
    [{ discretizer: ([at]) => ({ [at]: 1 }) }, "mismatch", /step 1: expected the predicate 0/],
  ];
  for (const [changes, code, message] of cases) {
    await fails(() => PolicyGraph.fit({ ...walk, ...changes }), code, message);
  }
});

test("an endless episode can be cancelled", async () => {
  const abort = new AbortController();
  const endless = { ...walk, agents: [always(0)], signal: abort.signal };
  await fails(() => play({ ...endless, onProgress: () => abort.abort() }), "cancelled");
});

test("the CartPole example", () => {
  const printed = execFileSync(process.execPath, [join(root, "examples/explain-cartpole.mjs")]);
  assert.match(String(printed), /choose left.*its graph \d{3}/s);
});
