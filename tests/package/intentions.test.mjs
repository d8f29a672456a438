import assert from "node:assert/strict";
import { test } from "node:test";
import { PolicyGraph } from "policygraph";
import { kitchenDesires, recordGames } from "policygraph/overcooked";
import { assertClose, CLASSIC_KITCHENS, fails, setUp } from "./support.mjs";

async function study(kitchen, names, episodes) {
  const run = { ...(await setUp(kitchen, names)), workers: 0 };
  const graph = await PolicyGraph.fit({ ...run, episodes, seed: 1 });
  return { run, graph, intentions: graph.intentions(kitchenDesires(graph), { within: 10 }) };
}

const { run, graph, intentions } = await study("cramped_room", ["scripted", "scripted"], 20);

function stepsOf(game, { discretizer }, player = 0) {
  return game.replay().map(({ state, actions }) => ({
    state: discretizer.describe(state, player),
    action: actions?.[player],
  }));
}

test("the PPO agent's ten-step intentions come true as often as stated", async () => {
  for (const kitchen of CLASSIC_KITCHENS) {
    const { run, intentions } = await study(kitchen, ["ppo", "ppo"], 300);
    const { all, attributed } = await intentions.calibrate({ ...run, episodes: 50, seed: 2 });
    assert.equal(all.count, 6 * 50 * 391);
    assert.ok(all.error <= 0.05, `${kitchen}: ${all.error}`);
    assert.ok(attributed.error <= 0.08, `${kitchen}: ${attributed.error}`);
  }
});

/** What a cook really did in a step, from the kitchen and not from predicates. */
function deed(grid, before, after, player) {
  const { position, orientation, held_object: had } = before.players[player];
  const has = after.players[player].held_object;
  const [x, y] = position.map((at, axis) => at + orientation[axis]);
  if (had?.name === has?.name) return undefined;
  if (has) return { dish: "fetch_dish", soup: "collect_soup" }[has.name];
  const isEmpty = !before.objects.some(({ position }) => position.join() === [x, y].join());
  return { S: "serve", X: "hand_over", P: isEmpty ? "start_pot" : "fill_pot" }[grid[y][x]];
}

test("each built-in desire is fulfilled exactly when the cook does what it names", async () => {
  const met = new Set();
  for (const [kitchen, partner] of [
    ["forced_coordination", "scripted"],
    ["cramped_room", "random"],
    ["tomato_bistro", "scripted"],
  ]) {
    const { run, intentions } = await study(kitchen, ["scripted", partner], 2);
    const [game] = await recordGames({ ...run, seed: 5 });
    const frames = game.replay();
    for (const player of [0, 1]) {
      const deeds = frames
        .slice(1)
        .map(({ state }, step) => deed(run.env.grid, frames[step].state, state, player));
      for (const { desire, fulfilled } of intentions.timeline(game, { ...run, player }).tracks) {
        const steps = deeds.flatMap((done, step) => (done === desire ? step : []));
        assert.deepEqual(fulfilled, steps, `${kitchen}, player ${player}, ${desire}`);
        if (steps.length > 0) met.add(desire);
      }
    }
  }
  assert.equal(met.size, 6);
});

test("desires that the predicates cannot tell are left out", async () => {
  const names = (predicates) => Object.keys(kitchenDesires(run.env.predicates(predicates)));
  assert.deepEqual(names(["held"]), ["fetch_dish", "collect_soup"]);
  assert.equal(names("D11").length, 6);
  await fails(() => names(["pot_state"]), "mismatch", /need the predicate held/);
  await fails(() => kitchenDesires(run.env), "invalid-argument", /a graph or a discretizer/);
});

test("the questions agree with one another", () => {
  const state = graph.neighbourhood({ held: "Soup" }).state;
  const { serve } = intentions.of(state);
  const what = intentions.what(state);
  const [{ steps, ...first }] = what.intentions;
  assert.ok(steps >= 1 && steps < 10);
  assert.deepEqual(first, { desire: "serve", probability: serve, attributed: true });
  assert.match(what.text, /I am going to serve the soup: .* within 10 steps/);
  const how = intentions.how("serve", state);
  assert.equal(how.steps.at(-1).action, "Interact");
  assert.equal(intentions.why(how.steps[0].action, how.steps[0].state).purpose, "serve");
  assert.deepEqual(intentions.curve()[50], intentions.overall(0.5));
  const { desireProbability, actionProbability, ...attribution } = intentions.metrics().serve;
  assert.deepEqual(intentions.curve("serve")[50], attribution);
  assert.ok(desireProbability > 0 && actionProbability > 0.9);
});

test("played episodes, games and plain sequences give the same calibration", async () => {
  const progress = [];
  const onProgress = (report) => progress.push(report);
  const played = await intentions.calibrate({ ...run, episodes: 3, seed: 1, onProgress });
  assert.deepEqual(progress.at(-1), { done: 6, total: 6 });
  // The graph has seen the first twenty episodes of this seed.
  const games = await recordGames({ ...run, episodes: 3, seed: 1, firstEpisode: 20 });
  const sequences = games.map((game) => stepsOf(game, run));
  const given = { ...played, seed: null };
  assert.deepEqual(await intentions.calibrate({ games, discretizer: run.discretizer }), given);
  assert.deepEqual(await intentions.calibrate({ sequences }), given);
  assert.deepEqual(intentions.timeline(sequences[0]), intentions.timeline(games[0], run));

  const { tracks } = intentions.timeline(sequences[0]);
  assertClose(tracks[4].values[7], intentions.of(sequences[0][7].state).serve, 1e-12);
  assert.equal((await intentions.calibrate({ sequences: [[]] })).all.error, null);
});

test("on traces, a value that never came up matches nothing, and is named", async () => {
  const rows = [
    "0,0,hall,walk",
    "0,1,door,open",
    "1,0,hall,walk",
    "1,1,door,walk",
    "1,2,hall,walk",
  ];
  const house = await PolicyGraph.fromTraces(["episode,step,room,action", ...rows].join("\n"));
  const opening = (room) => ({ when: { room }, action: "open" });
  const found = house.intentions({ leave: opening("door"), air: opening("attic") }, { within: 2 });
  assert.deepEqual(found.of({ room: "hall" }), { leave: 0.5, air: 0 });
  assert.deepEqual(
    found.desires.map(({ unseen }) => unseen),
    [[], ["room is attic"]],
  );
  await fails(() => house.intentions({ leave: opening("Door") }), "unknown-value", /door/);

  const steps = ["hall", "cellar", "door"].map((room) => ({ state: { room }, action: "open" }));
  const { tracks, unseen } = found.timeline(steps);
  assert.deepEqual([tracks[0].fulfilled, unseen], [[2], [1]]);
});

test("a desire's name may be anything", () => {
  const named = graph.intentions({ ["__proto__"]: { when: "held(Soup)", action: 5 } });
  assert.deepEqual(Object.keys(named.of({})), ["__proto__"]);
});

test("bad desires, options and episodes are refused with their place", async () => {
  const good = { when: { held: "Soup" }, action: "Interact" };
  const make = (desire, options) => () => graph.intentions({ d: { ...good, ...desire } }, options);
  await fails(() => graph.intentions({}), "invalid-argument", /number of desires/);
  await fails(make({ when: undefined }), "invalid-argument", /desires\["d"\]\.when/);
  await fails(make({ when: { held: "Cake" } }), "unknown-value", /desires\["d"\]: held/);
  await fails(make({ leadsTo: { hold: "Soup" } }), "unknown-predicate", /desires\["d"\]/);
  await fails(make({ action: 6 }), "unknown-action", /desires\["d"\]/);
  for (const options of [{ within: 0 }, { within: 2.5 }, { pruned: 0 }, { within: 5, pruned: 1 }]) {
    await fails(make({}, options), "invalid-argument", /within|pruned/);
  }
  await fails(() => intentions.metrics(Number.NaN), "invalid-argument", /commitment/);
  await fails(() => intentions.how("nap", {}), "unknown-name", /serve/);
  await fails(
    () => intentions.timeline([{ state: { held: "Soup" } }]),
    "invalid-state",
    /steps\[0\]/,
  );
  await fails(() => make({}, { pruned: 0.01 })().calibrate(run), "invalid-argument", /deadline/);
  await fails(() => intentions.calibrate({ ...run, signal: AbortSignal.abort() }), "cancelled");
  const other = await setUp("coordination_ring");
  await fails(
    () => intentions.calibrate({ ...run, ...other, discretizer: run.discretizer }),
    "mismatch",
  );

  const copy = PolicyGraph.load(graph.save());
  const orphan = copy.intentions({ good });
  copy.dispose();
  await fails(() => orphan.of({}), "disposed", /graph/);
});
