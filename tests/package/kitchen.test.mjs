import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { PolicyGraph } from "policygraph";
import {
  checkLayout,
  Game,
  humanGames,
  Kitchen,
  kitchenNames,
  recordGames,
} from "policygraph/overcooked";
import {
  CLASSIC_KITCHENS,
  fails,
  needsShared,
  readShared,
  setUp,
  sharedLines,
} from "./support.mjs";

test("every file in layouts/ is a bundled kitchen, and the 2019 names are aliases", () => {
  const files = readdirSync(new URL("../../layouts", import.meta.url));
  assert.deepEqual(
    kitchenNames.map((name) => `${new Kitchen(name).name}.layout`).sort(),
    files.sort(),
  );
  const aliases = ["simple", "unident_s", "random1", "random0", "random3"];
  assert.deepEqual(
    aliases.map((alias) => new Kitchen(alias).name),
    CLASSIC_KITCHENS,
  );
});

test("a kitchen steps by names or indices, pays, and ends at its horizon", () => {
  const env = new Kitchen("cramped_room", { horizon: 2, overrides: { delivery_reward: 7 } });
  const start = env.state;
  env.reset({ state: "3,2,down,soup:ooo:20 2,1,up,onion" });
  assert.deepEqual(env.step(["Interact", 5]), {
    rewards: [7, 0],
    shaped: [0, 3],
    truncated: false,
  });
  assert.equal(env.step([4, "Left"]).truncated, true);
  const state = env.state;
  assert.deepEqual(state.players[1], { position: [1, 1], orientation: [-1, 0], held_object: null });
  assert.deepEqual(env.reset(), start);
  assert.deepEqual(env.reset({ state }), state);
});

test("reference episodes end in upstream's JSON, infinite rewards included", needsShared, () => {
  let infinite = 0;
  for (const name of ["tutorial_3", "multiplayer_schelling", "mdp_test"]) {
    for (const episode of sharedLines(`overcooked/episodes/${name}.jsonl.gz`).filter(
      (it) => it.standard_start,
    )) {
      const layout = readShared(`overcooked/layouts/${name}.layout`).toString();
      const env = new Kitchen(layout, {
        oldDynamics: episode.old_dynamics,
        overrides: episode.overrides,
      });
      for (const { a, r, h } of episode.steps) {
        const { rewards, shaped } = env.step(a);
        assert.deepEqual(
          [rewards, shaped],
          [r.map((each) => (each === "inf" ? Infinity : each)), h],
        );
        infinite += rewards.includes(Infinity);
      }
      const expected = episode.final_state_json;
      expected.objects.sort(
        (a, b) => a.position[0] - b.position[0] || a.position[1] - b.position[1],
      );
      assert.deepEqual(env.state, expected);
    }
  }
  assert.ok(infinite > 0);
});

test("a discretizer describes and locates, for either player", () => {
  const env = new Kitchen("forced_coordination");
  const discretizer = env.predicates(["partner_zone", "held", "onion_pos"]);
  assert.deepEqual(discretizer.describe(env.state, 0), {
    held: "Nothing",
    onion_pos: "Stay",
    partner_zone: "SouthWest",
  });
  assert.deepEqual(discretizer.locate(env.state, 1), {
    held: [1, 2],
    onion_pos: [0, 2],
    partner_zone: [3, 1],
  });
  // The paper's code cannot see the middle counters from the left.
  const state = "3,1,up 1,3,right | 2,3,soup:ooo:20";
  assert.equal(env.predicates("D11").describe(state, 1).soup_pos, "Interact");
  assert.equal(env.predicates("D11", { asPublished: true }).describe(state, 1).soup_pos, "Stay");
});

test("the human games have their published counts and mean scores", async () => {
  const summaries = [];
  for (const name of CLASSIC_KITCHENS) {
    const games = await humanGames(new Kitchen(name));
    const mean = games.reduce((sum, game) => sum + game.score, 0) / games.length;
    summaries.push([
      games.length,
      games.filter((game) => game.split === "train").length,
      Math.round(mean),
    ]);
  }
  assert.deepEqual(summaries, [
    [16, 8, 355],
    [17, 9, 527],
    [16, 8, 306],
    [12, 6, 338],
    [15, 8, 244],
  ]);
  assert.deepEqual(await humanGames(new Kitchen("tomato_bistro")), []);
  await fails(
    () => humanGames(new Kitchen("cramped_room", { oldDynamics: false })),
    "mismatch",
    /cooking rule/,
  );
});

test("a game replays, saves, loads and can be rebuilt from its actions", async () => {
  const run = await setUp("tomato_bistro");
  const [game] = await recordGames({ ...run, seed: 1 });
  const frames = game.replay();
  assert.deepEqual(
    [frames.length, frames.at(-1).score, frames.at(-1).actions],
    [401, game.score, null],
  );
  const env = Game.load(game.save()).kitchen();
  assert.equal(env.name, "tomato_bistro");
  const actions = frames.slice(0, -1).map((frame) => frame.actions);
  for (const step of actions) env.step(step);
  assert.deepEqual(env.state, frames.at(-1).state);
  assert.equal(Game.fromActions({ env, actions, id: game.id }).save(), game.save());
  await fails(
    () =>
      Game.fromActions({
        env,
        actions: [
          [0, 0],
          [0, 9],
        ],
      }),
    "unknown-action",
    /^actions\[1\]/,
  );
  const elsewhere = new Kitchen("cramped_room").predicates();
  await fails(
    () => PolicyGraph.fromGames([game], { discretizer: elsewhere }),
    "mismatch",
    /games\[0\]/,
  );
});

test("a bad layout names its line, and the library goes on working", async () => {
  const good = new Kitchen("cramped_room");
  const bad = good.layout.replace("X1  X", "X1 ?X");
  await fails(
    () => new Kitchen(bad),
    "invalid-layout",
    /^line 6, grid: the cell in row 3, column 4 is '\?'/,
  );
  await fails(() => new Kitchen("cramped"), "unknown-name", /cramped_room, asymmetric_advantages/);
  assert.deepEqual(
    checkLayout(bad).problems.map((problem) => problem.fatal),
    [true],
  );
  const before = good.state;
  await fails(() => good.reset({ state: { players: [] } }), "invalid-state", /players: found 0/);
  await fails(
    () => good.step([0, 6]),
    "unknown-action",
    /Top, Bottom, Right, Left, Stay, Interact/,
  );
  assert.deepEqual(good.state, before);
});

test("a review knows that cooks cannot pass in a corridor, and counts cells from 1", () => {
  const review = (rows) =>
    checkLayout(`{"grid": """${rows.replaceAll("/", "\n")}"""}`).problems.map((it) => it.message);
  const blocked = "The cooks have no room to pass each other.";
  assert.deepEqual(review("XPX/O1S/D2X/XXX"), [
    `No dish can get to a pot that can be filled. ${blocked}`,
  ]);
  assert.deepEqual(review("XSSSSX/P1 23D/XOSSSX"), [
    `No dish can get to a pot that can be filled. ${blocked}`,
  ]);
  // A free cell between them is beside a counter, and a side cell lets them pass.
  assert.deepEqual(review("XPX/O1S/X X/D2X/XXX"), []);
  assert.deepEqual(review("XPXX/O1SX/S  S/D2SX/XSXX"), []);
  // Four cooks on four cells can still go round together.
  assert.deepEqual(review("XPSX/O12S/S34D/XSSX"), []);
  assert.deepEqual(review("XXPDX/O1 2X/XXSXP"), ["No cook can reach the pot in row 3, column 5."]);
  assert.match(review("XPX/O1S/D2X/X X")[0], /the cell in row 4, column 2 is floor/);
});
