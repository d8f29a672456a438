import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, PolicyGraph } from "policygraph";
import { humanGames, Kitchen, loadAgent, proposePredicates } from "policygraph/overcooked";
import { fails, setUp } from "./support.mjs";

test("what an agent secretly acts on is proposed first, and adding it makes the graph exact", async () => {
  const env = new Kitchen("cramped_room", { horizon: 100 });
  const mimic = {
    act({ players }) {
      const [x, y] = players[1].orientation;
      return x === 0 ? (y < 0 ? "Top" : "Bottom") : x > 0 ? "Right" : "Left";
    },
  };
  const run = { env, agents: [mimic, await loadAgent("random", env)], episodes: 30, seed: 1 };
  const advice = await proposePredicates({ ...run, discretizer: env.predicates(["held"]) });
  assert.equal(advice.proposals[0].predicate, "partner_facing");
  assert.deepEqual(
    advice.together.map((it) => it.predicate),
    ["partner_facing"],
  );
  assert.match(advice.text, /Which way my partner faces/);

  const discretizer = env.predicates(["held", "partner_facing"]);
  const after = await proposePredicates({ ...run, discretizer });
  assert.deepEqual([after.proposals, after.spare.map((it) => it.predicate)], [[], ["held"]]);
  const graph = await PolicyGraph.fit({ ...run, discretizer });
  assert.equal((await evaluate({ ...run, discretizer, graph, episodes: 5 })).agreement, 1);
});

test("nothing is proposed for an agent that acts at random", async () => {
  const run = await setUp("cramped_room", ["random", "ppo"]);
  for (const predicates of [["held"], "D14"]) {
    const discretizer = run.env.predicates(predicates);
    const advice = await proposePredicates({ ...run, discretizer, episodes: 50, seed: 2 });
    assert.deepEqual(advice.proposals, []);
  }
});

test("advice is the same in a worker, and can be had from recorded games", async () => {
  const run = { ...(await setUp("cramped_room", ["ppo", "ppo"])), episodes: 20, seed: 3 };
  assert.deepEqual(await proposePredicates(run), await proposePredicates({ ...run, workers: 0 }));

  const [games, discretizer] = [await humanGames(run.env), run.env.predicates("D11")];
  // People keep doing what they were doing, and pause between key presses.
  const { proposals } = await proposePredicates({ games, discretizer });
  assert.equal(proposals[0].predicate, "previous_action");
  await fails(
    () => proposePredicates({ games: games.slice(0, 4), discretizer }),
    "invalid-argument",
    /at least 5/,
  );
});

test("a state can be told the previous actions", async () => {
  const env = new Kitchen("cramped_room");
  const discretizer = env.predicates(["previous_action"]);
  assert.deepEqual(discretizer.describe(env.state, 1), { previous_action: "Stay" });
  const told = (previous_actions) => discretizer.describe({ ...env.state, previous_actions }, 1);
  assert.deepEqual(told([0, 3]), { previous_action: "Left" });
  await fails(() => told([0, 6]), "invalid-state", /previous_actions/);
});

test("backing off predicts a thin graph's fresh episodes better", async () => {
  const run = { ...(await setUp("cramped_room", ["gail", "gail"])), seed: 4 };
  const graph = await PolicyGraph.fit({ ...run, episodes: 10 });
  const loss = async (fallback) =>
    (await evaluate({ ...run, graph, fallback, episodes: 20 })).logLoss;
  assert.ok((await loss("coarser")) < (await loss("nearest")));
});

test("the set all has the paper's predicates and the further ones, but not the previous action", () => {
  const kitchen = new Kitchen("cramped_room");
  const namesOf = (...names) =>
    kitchen.predicates(names).vocabulary.variables.map(({ name }) => name);
  const all = namesOf("all");
  assert.deepEqual(namesOf("all", "D14", "ahead", "time_left"), all);
  assert.deepEqual(
    namesOf("all", "previous_action").filter((it) => !all.includes(it)),
    ["previous_action"],
  );
});
