// Summaries, descriptions and the user's own words; intentions and exports of learned graphs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, PolicyGraph } from "policygraph";
import { loadAgent, makeEnv } from "policygraph/envs";
import { kitchenDesires, recordGames } from "policygraph/overcooked";
import { assertClose, fails, needsShared, readShared, seeded, setUp } from "./support.mjs";

await init();

/** It brakes in the dark half, and else steers by a sum. `colour` matters only where it is red. */
const random = seeded(1);
const steps = Array.from({ length: 4000 }, () => {
  const [x, y] = [random(1000) / 1000, random(1000) / 1000];
  const colour = ["red", "green", "blue"][random(3)];
  const steering = x + y >= 1.2 ? "left" : "right";
  return { x, y, colour, action: y < 0.3 ? "brake" : colour === "red" ? "wait" : steering };
});
const log = steps.map((step) => JSON.stringify(step)).join("\n");
const options = { workers: 0 };
const learned = await PolicyGraph.fromTraces(log, { ...options, learn: { maxStates: 4 } });
const cuts = { x: [0.25, 0.5, 0.75], y: [0.1, 0.2, 0.3, 0.6] };
const grid = await PolicyGraph.fromTraces(log, { ...options, cuts });
const share = (holds, among = steps) => among.filter(holds).length / among.length;

test("a rule's range of bins can be put to every question", () => {
  const [rule, ...others] = grid.when("brake").rules;
  assert.deepEqual(
    [rule.conditions, rule.text, others],
    [{ y: "below 0.3" }, "y is below 0.3", []],
  );
  const count = steps.filter(({ y }) => y < 0.3).length;
  assert.match(grid.what(rule.conditions).text, /^When y is below 0.3, I will choose brake \(100%/);
  assert.equal(grid.what(rule.conditions).decisions, count);
  assert.equal(grid.neighbourhood("y(below 0.3)", { pooled: true }).decisions, count);
  assert.equal(grid.whyNot("wait", rule.conditions).usual, "brake");
  assert.equal(
    grid.describe({ x: "0.25 to 0.75", y: 0.7 }).label,
    "x: 0.25 to 0.75, y: 0.6 or more",
  );
  const { dark } = grid.intentions({ dark: { when: rule.conditions, action: "brake" } }).metrics();
  assertClose(dark.desireProbability, count / steps.length, 1e-9);
  return fails(() => grid.what({ y: "below 0.35" }), "unknown-value", /below 0.1, 0.1 to 0.2/);
});

test("a summary's rules are those that what confirms", async () => {
  for (const graph of [grid, learned]) {
    const { rules, text, agreement, ceiling } = graph.summary();
    assert.equal(text.split("\n").length, rules.length + 2);
    assert.ok(agreement > 0.85 && agreement <= ceiling);
    for (const { conditions, action, count, decisions } of rules) {
      const { actions, decisions: all } = graph.what(conditions);
      assert.deepEqual([action, count, decisions], [actions[0].action, actions[0].count, all]);
    }
    assert.deepEqual(graph.summary({ maxRules: 1 }).rules, rules.slice(0, 1));
  }
  await fails(() => grid.summary({ maxRules: 0 }), "invalid-argument", /maxRules is 0/);
});

test("Acrobot's summary opens with the upper link's spin", needsShared, async () => {
  for (const learn of [undefined, true]) {
    const file = readShared("gymnasium/logs/ppo_acrobot.csv.gz");
    const [first] = (await PolicyGraph.fromTraces(file, { ...options, learn })).summary().rules;
    assert.match(first.label, /^(mostly: )?upper spin [^,]*$/);
    assert.ok(first.agreement > 0.88);
  }
});

test("given words reach answers, labels and exports, and change nothing else", async () => {
  const sum = learned.vocabulary.variables.find(({ name }) => name.includes("+")).name;
  const here = { x: 0.9, y: 0.9, colour: "blue" };
  assert.equal(learned.describe(here).approximate, true);
  const named = learned.reword({ values: { [sum]: { no: "near home", yes: "heading out" } } });
  assert.ok(named.describe(here).conditions.includes("I am heading out"));
  const saved = PolicyGraph.load(named.merge(learned).save());
  for (const text of [
    saved.describe(here).label,
    saved.when("left").text,
    saved.summary().text.replace("near home", "heading out"),
    saved.export("dot"),
    saved.export("graphml"),
  ]) {
    assert.match(text, /heading out/);
  }
  assert.deepEqual(named.what(here).actions, learned.what(here).actions);

  const low = { label: "low", clause: "the sun sits low" };
  const reworded = grid.reword({ values: { y: { "below 0.1": low } } });
  assert.match(reworded.what({ y: 0 }).text, /^When the sun sits low, I will/);
  assert.equal(JSON.parse(reworded.save()).version, 1);
  for (const [values, code, message] of [
    [{ z: { a: "b" } }, "unknown-predicate", /^values: .*"z"; expected one of: x, y/],
    [{ y: { 0.05: "low" } }, "unknown-value", /^values.y: .*below 0.1/],
    [{ y: { "below 0.1": " " } }, "invalid-argument", /is blank/],
    [{ y: "low" }, "invalid-argument", /^values.y is "low"/],
  ]) {
    await fails(() => grid.reword({ values }), code, message);
  }
});

test("a learned graph's exports name only the tests on each path, and read back", async () => {
  const graphml = learned.export("graphml");
  assert.doesNotMatch(graphml + learned.export("cypher"), /not asked/);
  assert.equal(learned.export("dot").match(/tooltip="y is/g).length, learned.stats.nodes);
  const { nodes, edges } = learned.export("pgeon");
  const back = await PolicyGraph.fromPgeon({ nodes, edges }, options);
  assert.deepEqual(
    [back.stats.nodes, back.stats.edges],
    [learned.stats.nodes, learned.stats.edges],
  );
});

test("a desire that the leaves settle is exact, and any other is a declared estimate", async () => {
  const desires = {
    red: { when: { colour: "red", y: 0.5 }, action: "wait", phrase: "wait at red" },
    east: { when: { x: "0.5 or more" }, action: "brake", phrase: "stop in the east" },
    never: { when: { colour: "pink" }, action: "wait" },
  };
  const both = learned.intentions(desires, { within: 1 });
  assert.deepEqual(
    both.desires.map(({ estimated, unseen }) => [estimated, unseen]),
    [
      [false, []],
      [true, []],
      [false, ["colour is pink"]],
    ],
  );
  const { red, east } = both.metrics();
  const isEast = ({ x }) => x >= 0.5;
  assertClose(
    red.desireProbability,
    share(({ action }) => action === "wait"),
    1e-9,
  );
  assertClose(east.desireProbability, share(isEast), 0.04);
  const dark = { x: 0.1, y: 0.1, colour: "red" };
  assertClose(
    both.of(dark).east,
    share(
      isEast,
      steps.filter(({ y }) => y < 0.3),
    ),
    0.06,
  );
  assert.match(both.what(dark).text, /This is an estimate: .* when I stop in the east\.$/);
  assert.doesNotMatch(both.how("red", dark).text, /estimate/);

  // An episode's own columns tell exactly, and its leaves alone cannot.
  const episode = steps.slice(0, 100).map(({ action, ...state }) => ({ state, action }));
  assert.deepEqual(
    both.timeline(episode).tracks[1].fulfilled,
    episode.flatMap(({ state, action }, at) => (isEast(state) && action === "brake" ? at : [])),
  );
  const leaves = episode.map((step) => ({ ...step, state: learned.describe(step.state).state }));
  await fails(() => both.timeline(leaves), "invalid-state", /does not tell whether east/);

  const wanting = (when) => () => learned.intentions({ it: { when, action: "wait" } });
  await fails(wanting({ x: 0.5 }), "unknown-value", /x has no bin for "0.5"; expected a range/);
  await fails(wanting({ speed: 1, ...dark }), "unknown-predicate", /"speed"; expected one of: x/);
});

test("a desire may name a defined predicate or a column behind one", async () => {
  const define = { dark: "y < 0.3" };
  const graph = (await PolicyGraph.fromTraces(log, { ...options, define })).project(["dark"]);
  const desires = {
    dark: { when: { dark: true }, action: "brake" },
    darkest: { when: { y: "below 0.1" }, action: "brake" },
  };
  const intentions = graph.intentions(desires, { within: 1 });
  assert.deepEqual(
    intentions.desires.map(({ estimated }) => estimated),
    [false, true],
  );
  assert.equal(intentions.of({ y: 0.2 }).dark, 1);
  assertClose(intentions.of({ y: 0.2 }).darkest, 1 / 3, 0.06);
});

test("a desire on a flag holds wherever the flag does, not only below its test", async () => {
  const rows = steps.map(({ y, colour, action }) =>
    JSON.stringify({ y, red: colour === "red", action }),
  );
  const graph = await PolicyGraph.fromTraces(rows.join("\n"), {
    ...options,
    learn: { maxStates: 3 },
  });
  assert.equal(graph.what({ y: 0.5, red: true }).actions[0].action, "wait");
  const desires = { flag: { when: { red: true }, action: "wait" } };
  const { flag } = graph.intentions(desires).metrics();
  assertClose(
    flag.desireProbability,
    share(({ colour }) => colour === "red"),
    0.03,
  );
});

test("missing values are spoken of once, and may be desired", async () => {
  const rows = steps.map(({ x, y }) => (y < 0.2 ? ",ask" : `${x},${x < 0.3 ? "up" : "down"}`));
  const graph = await PolicyGraph.fromTraces(["x,action", ...rows].join("\n"), {
    ...options,
    learn: true,
  });
  assert.deepEqual(
    [null, 0.1, 0.9].map((x) => graph.describe({ x }).conditions),
    [["x is missing"], ["x is below 0.3"], ["x is 0.3 or more"]],
  );
  const { lost } = graph.intentions({ lost: { when: { x: null }, action: "ask" } }).metrics();
  assertClose(
    lost.desireProbability,
    share(({ y }) => y < 0.2),
    1e-9,
  );
});

test("a learned kitchen finds desires fulfilled at the steps where the predicates do", async () => {
  const { discretizer, ...players } = await setUp("cramped_room", ["ppo", "ppo"]);
  const run = { ...players, ...options, episodes: 10, seed: 1 };
  const tree = await PolicyGraph.fit({ ...run, learn: { rounds: 2 } });
  const exact = await PolicyGraph.fit({ ...run, discretizer });
  const [game] = await recordGames({ ...run, episodes: 1, seed: 2 });
  const fulfilled = (graph, watched) =>
    graph
      .intentions(kitchenDesires(tree))
      .timeline(game, watched)
      .tracks.map((track) => track.fulfilled);
  const expected = fulfilled(exact, { discretizer });
  assert.ok(expected.filter((steps) => steps.length > 0).length >= 5);
  assert.deepEqual(fulfilled(tree, { env: run.env }), expected);
});

test("intentions over a learned graph's own numbers come true in its environment", async () => {
  const env = await makeEnv("MountainCar-v0");
  const run = { env, agents: [await loadAgent("ppo", env)], ...options, episodes: 20 };
  const graph = await PolicyGraph.fit({ ...run, learn: { maxStates: 8, rounds: 0 }, seed: 1 });
  const { name } = graph.vocabulary.actions[2];
  const intentions = graph.intentions({ push: { when: { velocity: "0 or more" }, action: name } });
  const { attributed } = await intentions.calibrate({ ...run, seed: 2 });
  assert.ok(attributed.count > 500 && attributed.observed > 0.9);
});
