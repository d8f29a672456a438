// Episodes.record and Episodes.fromGames, against the same episodes played or replayed by other means.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Episodes, PolicyGraph, play } from "policygraph";
import { loadAgent, makeEnv } from "policygraph/envs";
import { Game, Kitchen, recordGames } from "policygraph/overcooked";
import { Maze, Nim, Race } from "./small-environments.mjs";
import { fails, setUp } from "./support.mjs";

const returnsOf = (episodes) => episodes.list().map((it) => it.return);
const namesOf = (episodes) => episodes.columns.map(({ name }) => name);
const everything = (episodes) => episodes.list().map((it) => [it, episodes.steps(it.index)]);
const atRandom = {
  act(_, __, { mask, random }) {
    const legal = [...mask.keys()].filter((action) => mask[action]);
    return legal[Math.floor(random() * legal.length)];
  },
};

test("a lander's episodes are those of play, for any number of workers and past a batch", async () => {
  const env = await makeEnv("LunarLander-v3");
  const run = { env, agents: [await loadAgent("random", env)], episodes: 260, seed: 4 };
  const reports = [];
  const here = await Episodes.record({ ...run, workers: 0, onProgress: (it) => reports.push(it) });
  assert.deepEqual(returnsOf(here), (await play(run)).returns);
  assert.deepEqual(everything(await Episodes.record({ ...run, workers: 2 })), everything(here));
  assert.deepEqual(reports.at(-1), { done: 260, total: 260 });
  assert.ok(reports.every(({ done }, at) => done >= (reports[at - 1]?.done ?? 0)));

  // The first is the one that can be stepped by hand.
  let [observation] = env.reset({ seed: 4 });
  for (const step of here.steps(0)) {
    const numbers = Object.entries(step.observation).map(([name, it]) => [name, Number(it)]);
    assert.deepEqual(Object.fromEntries(numbers), observation);
    if (step.action === null) break;
    const [next, reward] = env.step(step.action);
    assert.equal(step.reward, reward);
    observation = next;
  }
  const { terminated, truncated, lastReward } = here.list()[0];
  assert.deepEqual([terminated, truncated, lastReward], [true, false, -100]);
});

test("frames are the states of the steps, after a filter and without the agent", async () => {
  const env = await makeEnv("CartPole-v1");
  const agent = await loadAgent("random", env);
  const run = { env, agents: [agent], episodes: 6, seed: 1, firstEpisode: 10 };
  const discretizer = (seen) => ({ lean: seen.pole_angle > 0 ? "right" : "left", ...seen });
  const both = [await Episodes.record(run), await Episodes.record({ ...run, discretizer })];
  agent.dispose();
  env.dispose();
  assert.deepEqual(both[1].list(), both[0].list());
  assert.deepEqual(namesOf(both[1]), ["lean", ...namesOf(both[0])]);
  for (const all of both) {
    const some = all.filter(({ id }) => id === "13");
    const [frames, steps] = [some.frames(0), some.steps(0)];
    for (const { name } of env.features) {
      assert.deepEqual(
        frames.map(({ state }) => state[name]),
        steps.map(({ observation }) => observation[name]),
      );
    }
    assert.equal(frames.at(-1).score, some.list()[0].return);
  }
});

test("a kitchen's episodes have every predicate, and say when a move was blocked", async () => {
  const { env, agents } = await setUp("cramped_room", ["ppo", "random"]);
  const run = { env, agents, episodes: 2, seed: 2 };
  const all = env.predicates("all");
  const games = await recordGames(run);
  for (const player of [0, 1]) {
    const episodes = await Episodes.record({ ...run, player });
    const names = all.vocabulary.variables.map(({ name }) => name);
    assert.deepEqual(namesOf(episodes), [...names, "blocked"]);
    const [frames, steps] = [games[1].replay(), episodes.steps(1)];
    assert.deepEqual(episodes.frames(1), frames);
    const at = (step) => frames[step].state.players[player].position;
    const wasBlocked = (step) => {
      const move = [
        [0, -1],
        [0, 1],
        [1, 0],
        [-1, 0],
      ][frames[step - 1]?.actions[player]];
      const isFloor =
        move && env.grid[at(step - 1)[1] + move[1]][at(step - 1)[0] + move[0]] === " ";
      return Boolean(isFloor) && String(at(step)) === String(at(step - 1));
    };
    for (const [step, { observation }] of steps.entries()) {
      const expected = { ...all.describe(frames[step].state, player), blocked: wasBlocked(step) };
      assert.deepEqual(observation, expected);
    }
    assert.ok(steps.some(({ observation }) => observation.blocked));
    const replayed = await Episodes.fromGames(games, { player });
    assert.deepEqual([returnsOf(replayed), replayed.steps(1)], [returnsOf(episodes), steps]);
  }
  await fails(() => env.predicates("blocked"), "unknown-predicate");
});

test("a kitchen's discretizer adds its options and the previous action", async () => {
  const { env, agents } = await setUp("counter_circuit", ["random", "random"]);
  const discretizer = env.predicates(["D14", "previous_action"], { asPublished: true });
  const run = { env, agents, discretizer, episodes: 2, seed: 2 };
  const [episodes, graph] = [await Episodes.record(run), await PolicyGraph.fit(run)];
  const frames = episodes.frames(0);
  for (const [step, { state }] of episodes.steps(0, { graph }).entries()) {
    const seen = { ...frames[step].state, previous_actions: frames[step - 1]?.actions };
    assert.deepEqual(state, discretizer.describe(seen));
  }
});

test("games give an episode for each seat, under their own names", async () => {
  const env = new Kitchen("cramped_room");
  const game = (id, steps) =>
    Game.fromActions({ env, id, actions: Array(steps).fill(["Stay", "Interact"]) });
  const games = [game("short", 3), game(undefined, 5)];
  const episodes = await Episodes.fromGames(games);
  assert.deepEqual(
    episodes.list().map(({ id, agent, steps }) => [id, agent, steps]),
    [
      ["short", "player 0", 3],
      ["short", "player 1", 3],
      ["1", "player 0", 5],
      ["1", "player 1", 5],
    ],
  );
  assert.deepEqual(
    [0, 1].map((seat) => episodes.steps(seat)[0].action),
    ["Stay", "Interact"],
  );
  assert.deepEqual(episodes.frames(3), games[1].replay());

  const other = Game.fromActions({ env: new Kitchen("coordination_ring"), actions: [] });
  await fails(() => Episodes.fromGames([...games, other]), "mismatch", /^games\[2\] belongs/);
  await fails(() => Episodes.fromGames([]), "invalid-argument", /at least one game/);
  await fails(() => Episodes.fromGames(games, { player: 2 }), "invalid-argument", /player is 2/);
});

test("your own environments, of each shape, give the episodes of play", async () => {
  for (const [env, player] of [
    [new Maze(), 0],
    [new Race(), "tortoise"],
    [new Nim(), 1],
  ]) {
    const run = { env, agents: atRandom, player, episodes: 30, seed: 5 };
    const episodes = await Episodes.record(run);
    assert.deepEqual(returnsOf(episodes), (await play(run)).returns);
    assert.equal(episodes.frames(0), null);
    for (const { index, terminated, truncated, steps, agent } of episodes.list()) {
      const { observation: last, action } = episodes.steps(index).at(-1);
      assert.equal(terminated, last.obs_0 + last.obs_1 === 8 || last.at >= 7 || last.left === 0);
      assert.equal(truncated, steps === { Maze: 12, Race: 15 }[env.constructor.name]);
      assert.deepEqual([action, agent], [null, null]);
    }
  }
});

test("pooled players are named, and maxSteps truncates", async () => {
  const agents = { act: () => 0 };
  const run = { env: new Nim(), agents, player: [0, 1], episodes: 2, seed: 1, maxSteps: 5 };
  assert.deepEqual(
    (await Episodes.record(run)).list().map((it) => [it.id, it.agent, it.steps, it.truncated]),
    [
      ["0", "first", 3, true],
      ["0", "second", 2, true],
      ["1", "first", 3, true],
      ["1", "second", 2, true],
    ],
  );
});

test("columns keep their kinds, and continuous actions are clustered", async () => {
  let time = 0;
  const observe = () => ({
    time,
    odd: time % 2 === 1,
    mixed: time % 3 || "none",
    rare: time === 2 ? 0.5 : null,
  });
  const env = {
    reset() {
      time = 0;
      return [observe()];
    },
    step: () => [++time && observe(), 1, time === 40],
  };
  const agents = { act: (_, __, { random }) => [(time % 2) + random() / 100, -1] };
  const episodes = await Episodes.record({ env, agents, episodes: 2, seed: 1 });
  assert.deepEqual(
    episodes.columns.map(({ kind }) => kind),
    ["number", "flag", "category", "number"],
  );
  const steps = episodes.steps(1);
  assert.deepEqual(
    steps.slice(2, 4).map(({ observation }) => observation),
    [
      { time: 2, odd: false, mixed: "2", rare: 0.5 },
      { time: 3, odd: true, mixed: "none", rare: null },
    ],
  );
  for (const { observation, action } of steps.slice(0, -1)) {
    const { values } = episodes.actions.find(({ name }) => name === action);
    assert.deepEqual(values.map(Math.round), [Number(observation.odd), -1]);
  }
});

test("past the limit an even sample is kept, with its frames", async () => {
  const env = new Kitchen("cramped_room", { horizon: 1 });
  const { agents } = await setUp("cramped_room", ["random", "random"]);
  const episodes = await Episodes.record({ env, agents, episodes: 30_000, seed: 1, workers: 0 });
  assert.equal(episodes.total, 30_000);
  assert.ok(episodes.length > 17_000 && episodes.length <= 20_000, `${episodes.length}`);
  const late = episodes.filter(({ id }) => Number(id) >= 15_000);
  assert.ok(Math.abs(late.length - episodes.length / 2) < 10);
  for (let index = 0; index < 20; index++) {
    const [{ actions }] = late.frames(index);
    assert.equal(late.steps(index)[0].action, late.actions[actions[0]].name);
  }
});

test("it can be cancelled, and refuses bad options by name", async () => {
  const kitchen = await setUp();
  for (const run of [kitchen, { env: new Maze(), agents: atRandom }]) {
    const stop = new AbortController();
    const endless = { ...run, episodes: 1e6, signal: stop.signal, onProgress: () => stop.abort() };
    await fails(() => Episodes.record(endless), "cancelled");
    await fails(() => Episodes.record({ ...run, player: 2 }), "invalid-argument", /player/);
    await fails(
      () => Episodes.record({ ...run, discretizer: "D14" }),
      "invalid-argument",
      /discretizer/,
    );
  }
  await fails(() => Episodes.record({ agents: [] }), "invalid-argument", /^env/);
  await fails(() => Episodes.record(), "invalid-argument", /^options/);
});

test("your own long episodes are taken in batches, and later ones may add categories", async () => {
  let [episode, time] = [-1, 0];
  const padding = Array(1000).fill(0.5);
  const observe = () => ({ era: episode < 3 ? "early" : "dawn", time, padding });
  const env = {
    reset() {
      [episode, time] = [episode + 1, 0];
      return [observe()];
    },
    step: () => [++time && observe(), episode, time === 700],
  };
  const agents = { act: () => (episode < 3 ? "old" : "new") };
  const episodes = await Episodes.record({ env, agents, episodes: 4, seed: 1, firstEpisode: 5 });
  assert.deepEqual(
    episodes.list().map((it) => [it.id, it.return]),
    [0, 1, 2, 3].map((it) => [String(5 + it), 700 * it]),
  );
  const [{ observation, action }] = episodes.steps(3);
  assert.deepEqual([observation.era, action], ["dawn", "new"]);
  // Those of one batch would be in alphabetical order.
  assert.deepEqual(
    episodes.actions.map(({ name }) => name),
    ["old", "new"],
  );
});
