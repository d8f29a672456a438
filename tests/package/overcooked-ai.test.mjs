// What Overcooked-AI's users bring: layouts of 2019, and its spelling of an action.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PolicyGraph, play } from "policygraph";
import {
  Game,
  humanGames,
  importGames,
  Kitchen,
  kitchenDesires,
  loadAgent,
  recordGames,
  testWhyNot,
} from "policygraph/overcooked";
import { build } from "rolldown";
import { root } from "../examples.mjs";
import { fails, inNewProcess, setUp, temporaryFolder } from "./support.mjs";

const fixture = (name) => readFileSync(join(root, "tests/fixtures", name), "utf8");
const LAYOUT = fixture("2019.layout");
/** Saved with no cooking rule, in that layout. Its cooks start the pot, and score 100. */
const SAVED_GAME = fixture("game-v1-2019-layout.json");
const ROOM = `{'grid': '''XXPXX\n O  2O\n X1  X\n XDXSX''', 'start_order_list': ['any'] }`;

test("in a layout of 2019 the third onion starts the pot, unless the caller says otherwise", () => {
  const smallSoups = { start_all_orders: [{ ingredients: ["onion"] }] };
  for (const [options, isOld] of [
    [{}, true],
    [{ overrides: { delivery_reward: 5 } }, true],
    [{ oldDynamics: false }, false],
    [{ overrides: { old_dynamics: false } }, false],
    [{ overrides: smallSoups }, false],
  ]) {
    const env = new Kitchen(LAYOUT, options);
    env.reset({ state: "2,1,up,onion 3,2,up | 2,0,soup:oo:-1" });
    env.step(["Interact", "Stay"]);
    const readiness = Array.from({ length: 11 }, () => {
      env.step(["Stay", "Stay"]);
      return env.state.objects[0].is_ready;
    });
    assert.deepEqual([env.oldDynamics, readiness.indexOf(true)], [isOld, isOld ? 10 : -1]);
  }
});

test("a classic kitchen of 2019 suits the bundled agents and the human games", async () => {
  const scoreIn = async (layout) => {
    const { env, agents } = await setUp(layout, ["ppo", "ppo"]);
    return (await play({ env, agents, episodes: 2, seed: 1, workers: 2 })).returns;
  };
  assert.deepEqual(await scoreIn(ROOM), await scoreIn("cramped_room"));
  assert.ok((await humanGames(new Kitchen(ROOM))).length > 0);
});

test("the pots of 2019 take one kind of ingredient", () => {
  const env = new Kitchen(ROOM.replace("2O", "2T"));
  assert.deepEqual(
    env.state.all_orders.map(({ ingredients }) => ingredients.join()),
    ["onion,onion,onion", "tomato,tomato,tomato"],
  );
  env.reset({ state: "2,1,up,tomato 3,2,up | 2,0,soup:oo:-1" });
  env.step(["Interact", "Stay"]);
  assert.equal(env.state.players[0].held_object.name, "tomato");
});

test("a saved game keeps its rule, also where it states none", async () => {
  const env = new Kitchen(LAYOUT, { horizon: 120 });
  const agents = Array(2).fill(await loadAgent("scripted", env));
  const [fresh] = await recordGames({ env, agents, episodes: 1, seed: 1 });
  assert.ok(fresh.score > 0);
  for (const [text, isOld, score] of [
    [SAVED_GAME, false, 100],
    [fresh.save(), true, fresh.score],
  ]) {
    const game = Game.load(text);
    const [kitchen, frames] = [game.kitchen(), game.replay()];
    assert.deepEqual([game.save(), game.score, frames.at(-1).score], [text, score, score]);
    assert.equal(kitchen.oldDynamics, isOld);
    for (const { actions } of frames.slice(0, -1)) kitchen.step(actions);
    assert.deepEqual(kitchen.state, frames.at(-1).state);
    const graph = await PolicyGraph.fromGames([game], { discretizer: kitchen.predicates() });
    assert.equal(graph.stats.decisions, 2 * 120);
  }
});

test("a kitchen that the site keeps has the rule that it was saved with", async () => {
  const folder = temporaryFolder();
  const modules = ["kitchens/registry", "storage/saved-items", "play/game-file", "train/files"];
  const exports = modules.map((it) => JSON.stringify(join(root, `www/src/${it}.ts`)));
  const [input, file] = [join(folder, "entry.js"), join(folder, "site.mjs")];
  writeFileSync(input, exports.map((path) => `export * from ${path};`).join("\n"));
  const external = (id) => /^policygraph\b/.test(id);
  const output = { file, codeSplitting: false, paths: (id) => import.meta.resolve(id) };
  await build({ input, external, output, platform: "node" });
  const printed = inNewProcess(`
    import { init } from "policygraph";
    import { Kitchen } from "policygraph/overcooked";
    await init();
    const site = await import(${JSON.stringify(pathToFileURL(file))});
    const [layout, game] = ${JSON.stringify([LAYOUT, SAVED_GAME])};
    const { name: unstated } = await site.savedItems.addKitchen("without a rule", layout);
    const opened = await site.adoptKitchen("opened", layout);
    const { entry } = await site.openGame(new File([game], "game.json"), 400);
    const rules = (name) => [
      site.openKitchen(name).oldDynamics,
      site.openKitchen(name, { horizon: 9 }).oldDynamics,
      new Kitchen(site.layoutFile(name)).oldDynamics,
    ];
    const isReused = [entry.kitchen === unstated, opened === (await site.adoptKitchen("", layout))];
    console.log(JSON.stringify([rules(unstated), rules(opened), isReused]));
    process.exit();
  `);
  assert.deepEqual(JSON.parse(printed), [Array(3).fill(false), Array(3).fill(true), [true, true]]);
});

const STEPS = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
  [0, 0],
];
/** Each spells the six actions in order. */
const SPELLINGS = [
  [...STEPS, "interact"],
  [...STEPS.map((step) => JSON.stringify(step)), "INTERACT"],
  [...STEPS.map(([x, y]) => `[${x}, ${y}]`), "interact"],
  [...STEPS.map(([x, y]) => `(${x}, ${y})`), "INTERACT"],
];

test("Overcooked-AI's actions step a kitchen, make a game and come from an agent", async () => {
  const actions = [0, 3, 5, 2, 0, 5, 4, 1];
  const env = new Kitchen("cramped_room", { horizon: actions.length });
  const expected = Game.fromActions({ env, actions: actions.map((action) => [action, 4]) });
  for (const spelling of SPELLINGS) {
    const steps = actions.map((action) => [spelling[action], spelling[4]]);
    assert.equal(Game.fromActions({ env, actions: steps }).save(), expected.save());
    env.reset();
    for (const step of steps) env.step(step);
    assert.deepEqual(env.state, expected.replay().at(-1).state);
    const cook = { act: ({ timestep }, player) => steps[timestep][player] };
    const [game] = await recordGames({ env, agents: [cook, cook], episodes: 1 });
    assert.deepEqual(game.replay(), expected.replay());
  }
  await fails(() => env.step([[1, 1], 4]), "unknown-action", /"\[1, 1\]"; expected one of: Top/);
  await fails(() => env.step(["(0, -1]", 4]), "unknown-action");
  await fails(() => env.step([[0], 4]), "invalid-argument", /^actions\[0\] is an array/);
});

test("they can be asked about in a kitchen's graph, and in no other", async () => {
  const run = await setUp();
  const graph = await PolicyGraph.fit({ ...run, episodes: 2, seed: 1, workers: 0 });
  const [state, intentions] = [
    run.discretizer.describe(run.env.state, 0),
    graph.intentions(kitchenDesires(graph)),
  ];
  const options = { env: run.env, agent: run.agents[0], maxEdits: 1 };
  const answers = async (action) => [
    graph.when(action).text,
    graph.whyNot(action, state).text,
    intentions.why(action, state).text,
    intentions.timeline([{ state, action }, { state }]),
    (await testWhyNot(action, run.env.state, options)).text,
  ];
  for (const spelling of SPELLINGS) {
    for (const action of [0, 5]) {
      assert.deepEqual(await answers(spelling[action]), await answers(action));
    }
  }
  const other = await PolicyGraph.fromTraces("x,action\na,Top\nb,Interact\n");
  await fails(() => other.when([0, -1]), "unknown-action");
});

test("recordings may spell them as text, or as Python prints them", async () => {
  const file = JSON.parse(fixture("trajectories.json"));
  const options = { layout: "cramped_room" };
  const replayOf = async (text) => (await importGames(text, options))[0].replay();
  const expected = await replayOf(JSON.stringify(file));
  const spelled = (spelling) =>
    expected.slice(0, -1).map(({ actions }) => actions.map((action) => spelling[action]));
  for (const spelling of SPELLINGS) {
    const text = JSON.stringify({ ...file, ep_actions: [spelled(spelling)] });
    assert.deepEqual(await replayOf(text), expected);
  }
  const cell = (text) => `"${text.replaceAll('"', '""')}"`;
  const trials = (steps) =>
    `state,joint_action,reward\n${steps
      .map((step, at) => `${cell(JSON.stringify(file.ep_states[0][at]))},"(${step.join(", ")})",0`)
      .join("\n")}`;
  assert.deepEqual(await replayOf(trials(spelled(SPELLINGS[3].with(5, "'INTERACT'")))), expected);
  await fails(
    () => replayOf(trials([["(0, 2)", "'interact'"]])),
    "invalid-file",
    /line 2: joint_action: .*found \[0,2\]; expected a step/,
  );
});
