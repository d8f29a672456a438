// Actions and values that are named by numbers, and names that only look like a kitchen's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PolicyGraph } from "policygraph";
import { salience, salienceIn } from "policygraph/overcooked";
import { fails, setUp } from "./support.mjs";

const log = (rows, options) => PolicyGraph.fromTraces(`x,action\n${rows.join("\n")}\n`, options);

test("where actions are named by numbers, a number is never an index", async () => {
  const graph = await log(["a,0", "b,2", "b,2"]);
  const intentions = graph.intentions({ go: { when: { x: "b" }, action: 2 } });
  for (const ask of [
    (action) => graph.when(action),
    (action) => graph.whyNot(action, { x: "a" }),
    (action) => graph.intentions({ go: { when: { x: "b" }, action } }),
    (action) => intentions.why(action, { x: "a" }),
    (action) => intentions.timeline([{ state: { x: "a" }, action }]),
  ]) {
    for (const one of [1, "1"]) await fails(() => ask(one), "unknown-action", /one of: 0, 2$/);
  }
  assert.deepEqual(
    [2, "2", "2.0", "2e0"].map((two) => graph.when(two).count),
    [2, 2, 2, 2],
  );
  const signed = await log(["a,-1", "b,1"]);
  await fails(() => signed.when(0), "unknown-action");
  assert.equal((await log(["a,left", "b,right"])).when(1).action, "right");
});

test("every question and the surrogate know a number by any spelling", async () => {
  const rows = ["0.0000001,tiny", "1000000000000000000000,huge", "0,zero", "0,zero", "0,zero"];
  const graph = await log(rows, { cuts: { x: null } });
  const surrogate = graph.surrogate({ discretizer: (x) => ({ x }), fallback: "uniform" });
  for (const [x, action] of [
    [1e-7, "tiny"],
    ["1E-07", "tiny"],
    [1e21, "huge"],
    ["-0.0", "zero"],
  ]) {
    assert.equal(graph.what({ x }).actions[0].action, action);
    assert.equal(surrogate.probabilities(x)[action], 1, `${x}`);
    const intentions = graph.intentions({ it: { when: { x }, action } });
    assert.deepEqual([intentions.desires[0].unseen, intentions.of({ x }).it], [[], 1]);
    assert.deepEqual(intentions.timeline([{ state: { x }, action }]).unseen, []);
  }
  assert.equal(surrogate.probabilities(2e-7).tiny, 1 / 3);
});

test("long ids that one float would hold both of stay apart", async () => {
  const [seen, other] = ["9007199254740993", "9007199254740992"];
  const env = { actionSpace: { n: 2 }, reset: () => [0, {}], step: () => [0, 0, true, false, {}] };
  const agents = [{ act: () => 1 }];
  const graph = await PolicyGraph.fit({
    env,
    agents,
    discretizer: () => ({ id: seen }),
    episodes: 1,
  });
  const surrogate = graph.surrogate({ discretizer: (id) => ({ id }), fallback: "uniform" });
  assert.deepEqual([surrogate.probabilities(seen)[1], surrogate.probabilities(other)[1]], [1, 0.5]);
  await fails(() => graph.what({ id: other }), "unknown-value");
});

test("a desire takes a number for its bin", async () => {
  const graph = await log(["0.2,stay", "0.7,go", "0.9,go"], { cuts: { x: [0.5] } });
  const intentions = graph.intentions({ go: { when: { x: 0.8 }, action: "go" } }, { within: 1 });
  assert.deepEqual([intentions.of({ x: 0.6 }).go, intentions.of({ x: 0.1 }).go], [1, 0]);
});

test("a desire may name a value that a function never gave, in a kitchen too", async () => {
  const run = { ...(await setUp()), episodes: 1, seed: 1 };
  const desires = { slice: { when: { held: "Pizza" }, action: "Interact" } };
  const discretizer = (state, player) => ({
    held: state.players[player].held_object?.name ?? "no",
  });
  const intentions = (await PolicyGraph.fit({ ...run, discretizer })).intentions(desires);
  assert.deepEqual(intentions.desires[0].unseen, ["held is Pizza"]);
  assert.equal(intentions.of({ held: "onion" }).slice, 0);

  const builtIn = await PolicyGraph.fit(run);
  await fails(() => builtIn.intentions(desires), "unknown-value", /Pizza/);
});

test("only a kitchen's own predicates are ranked as a kitchen's", async () => {
  const rank = salienceIn((await setUp()).discretizer.vocabulary);
  const ranks = [
    ["held", "Onion", 7],
    ["pot_state(Pot0)", "Cooking", 6],
    ["POT_STATE(POT1)", "COOKING", 6],
    ["dish_pos", "Interact", 5],
    ["held_partner", "Dish", 4],
    ["pot_pos(Pot0)", "Left", 3],
    ["ACTION2NEAREST(POT0)", "LEFT", 3],
    ["ACTION2NEAREST(ONION)", "LEFT", 2],
    ["partner_zone", "North", 1],
    ["tomato_pos", "Stay", 0],
    ["x_pos", "stay", 4],
    ["pot_stateful", "yes", 4],
  ];
  for (const [variable, value, expected] of ranks) {
    assert.deepEqual([rank(variable, value), salience(variable, value)], [expected, expected]);
  }
  const { vocabulary } = await PolicyGraph.fromTraces("held,action\nkey,left\nmap,right\n");
  assert.equal(salienceIn(vocabulary)("held", "key"), 4);
});
