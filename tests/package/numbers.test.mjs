// Every numeric argument of the API, given numbers that wasm would round, wrap or trap on.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { evaluate, PolicyGraph, PolicyGraphError, play, TraceSample } from "policygraph";
import { encode } from "policygraph/onnx";
import {
  checkLayout,
  Game,
  Kitchen,
  kitchenDesires,
  proposePredicates,
  recordGames,
  testWhyNot,
  train,
} from "policygraph/overcooked";
import { setUp } from "./support.mjs";

const run = { ...(await setUp()), episodes: 1, seed: 1, workers: 0 };
const { env, discretizer } = run;
const [agent, state] = [run.agents[0], env.state];
const graph = await PolicyGraph.fit(run);
const saved = graph.save();
const games = await recordGames(run);
const layout = await graph.layout({ limit: 5, workers: 0 });
const desires = kitchenDesires(graph);
const intentions = graph.intentions(desires);
const seen = discretizer.describe(state);
const TRACES = "x,action\n1,a\n2,b\n";
const sample = await TraceSample.read(TRACES);

const world = (changes) => ({ reset: () => [0], step: () => [0, 1, true], ...changes });
const live = { env: world(), agents: { act: () => 0 }, discretizer: (it) => it, episodes: 1 };
const liveGraph = await PolicyGraph.fit(live);
const surrogate = liveGraph.surrogate(live);

const NOT_FINITE = [Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
const NOT_NUMBERS = ["1", 1n, true, [1], {}];
const NOT_WHOLE = [-1, 1.5, ...NOT_FINITE, 2 ** 53, 2 ** 64];
/** What each kind of argument refuses. 2³² + 1 would wrap to 1, which nearly all of them take. */
const outside = (min, max) => [
  min - 1,
  max + 1,
  ...NOT_WHOLE,
  ...NOT_NUMBERS,
  ...(max < 2 ** 32 ? [2 ** 32 + 1] : []),
];
const SAFE = outside(0, Number.MAX_SAFE_INTEGER);
const SEAT = outside(0, 1);
const SHARE = [0, -0.5, 1.01, ...NOT_FINITE, ...NOT_NUMBERS];
const FINITE = [...NOT_FINITE, ...NOT_NUMBERS];
/** An index may be given as text, since a name is. */
const ACTION = outside(0, 5).filter((value) => value !== "1");
/** These cross as JSON, which has no bigint. */
const FIELD = [...NOT_WHOLE, 2 ** 32 + 1, "1", true, [1], {}];

const WORK = { workers: outside(0, 64) };
const EPISODES = {
  episodes: outside(1, 10_000_000),
  seed: SAFE,
  firstEpisode: outside(0, 2 ** 48),
  ...WORK,
};
const WATCH = { ...EPISODES, player: SEAT };
const LIVE = {
  ...EPISODES,
  player: outside(0, 0),
  maxSteps: outside(1, 1_000_000),
  actions: outside(1, 4096).filter((value) => !Array.isArray(value)),
};
const HORIZON = { horizon: outside(1, 1_000_000) };
const COMMITMENT = { commitment: SHARE };
const LISTED = outside(1, 1_000_000);

const withCook = (changes) => ({
  ...state,
  players: state.players.with(0, { ...state.players[0], ...changes }),
});
const soup = { name: "soup", position: [2, 0], _ingredients: Array(3).fill({ name: "onion" }) };

/** By call: the call itself, given one argument by name, and what each argument refuses. */
const CALLS = {
  play: [(it) => play({ ...run, ...it }), EPISODES],
  recordGames: [(it) => recordGames({ ...run, ...it }), EPISODES],
  "PolicyGraph.fit": [(it) => PolicyGraph.fit({ ...run, ...it }), WATCH],
  evaluate: [(it) => evaluate({ ...run, graph, ...it }), WATCH],
  proposePredicates: [(it) => proposePredicates({ ...run, episodes: 5, ...it }), WATCH],
  "proposePredicates with games": [
    (it) => proposePredicates({ games: Array(5).fill(games[0]), discretizer, workers: 0, ...it }),
    { player: SEAT, ...WORK },
  ],
  "PolicyGraph.fromGames": [
    (it) => PolicyGraph.fromGames(games, { discretizer, ...it }),
    { player: SEAT, ...WORK },
  ],
  "PolicyGraph.fit with a function": [
    (it) => PolicyGraph.fit({ ...run, discretizer: () => 0, ...it }),
    WATCH,
  ],
  "play in a live environment": [(it) => play({ ...live, ...it }), LIVE],
  "PolicyGraph.fit in a live environment": [(it) => PolicyGraph.fit({ ...live, ...it }), LIVE],
  "evaluate in a live environment": [(it) => evaluate({ ...live, graph: liveGraph, ...it }), LIVE],
  "a live environment's results": [
    ({ reward = 0, actionSpace = 2, mask = 1, act = 0 }) => {
      const step = () => [0, reward, true];
      const reset = () => [0, { action_mask: [1, mask] }];
      const env = world({ reset, step, actionSpace: { n: actionSpace } });
      return PolicyGraph.fit({ ...live, env, agents: { act: () => act } });
    },
    {
      reward: FINITE,
      actionSpace: outside(1, 4096),
      mask: [2, 256, ...NOT_WHOLE, "1", [1], {}],
      act: ACTION,
    },
  ],
  "a kitchen agent's result": [
    ({ act = 0 }) => play({ ...run, agents: [{ act: () => act }, agent] }),
    { act: ACTION },
  ],
  train: [
    (it) => train({ kitchen: env, steps: 1, workers: 0, ...it }),
    { seed: SAFE, steps: outside(1, 1e11), ...WORK },
  ],
  testWhyNot: [
    ({ action = 0, ...it }) => testWhyNot(action, state, { env, agent, maxEdits: 1, ...it }),
    {
      action: ACTION,
      player: SEAT,
      maxEdits: outside(1, 5),
      maxTrials: outside(1, 1_000_000),
      limit: outside(1, 100),
    },
  ],
  "new Kitchen": [(it) => new Kitchen("cramped_room", it), HORIZON],
  "a kitchen's overrides": [
    (overrides) => new Kitchen("cramped_room", { overrides }),
    { cook_time: FIELD },
  ],
  checkLayout: [(it) => checkLayout("cramped_room", it), HORIZON],
  "kitchen.step": [
    ({ action = 0 }) => new Kitchen("cramped_room").step([0, action]),
    { action: ACTION },
  ],
  "kitchen.reset": [
    ({ position = 1, orientation = 0, tick = 1, previous_actions = 0, timestep = 0 }) => {
      const placed = withCook({ position: [position, 2], orientation: [orientation, -1] });
      const rest = {
        objects: [{ ...soup, cooking_tick: tick }],
        previous_actions: [previous_actions, 0],
        timestep,
      };
      return new Kitchen("cramped_room").reset({ state: { ...placed, ...rest } });
    },
    {
      position: [257, ...FIELD],
      orientation: [256, ...FIELD],
      tick: FIELD.with(0, -2),
      previous_actions: [6, 256, ...FIELD],
      timestep: FIELD,
    },
  ],
  "Game.fromActions": [
    ({ action = 0 }) => Game.fromActions({ env, actions: [[0, action]] }),
    { action: ACTION },
  ],
  "discretizer.describe": [({ player }) => discretizer.describe(state, player), { player: SEAT }],
  "discretizer.locate": [({ player }) => discretizer.locate(state, player), { player: SEAT }],
  encode: [(it) => encode(state, { kitchen: env, encoding: "planes26", ...it }), { player: SEAT }],
  "agent.probabilities": [({ player }) => agent.probabilities(state, player), { player: SEAT }],
  "agent.act": [
    ({ player, seed }) => agent.act(state, player, { seed }),
    { player: SEAT, seed: SAFE },
  ],
  "graph.when": [
    ({ action = 0, ...it }) => graph.when(action, it),
    { action: ACTION, maxRules: outside(1, 50), maxConditions: outside(1, 256) },
  ],
  "graph.whyNot": [
    ({ action = 0, ...it }) => graph.whyNot(action, seen, it),
    { action: ACTION, limit: LISTED, minCount: outside(1, 2 ** 31 - 1) },
  ],
  "graph.neighbourhood": [(it) => graph.neighbourhood(seen, it), { limit: LISTED }],
  "graph.routine": [(it) => graph.routine(it), { limit: outside(1, 32) }],
  "graph.layout": [
    (it) => graph.layout({ limit: 2, workers: 0, ...it }),
    { limit: outside(1, 200_000), ...WORK },
  ],
  "layout.stateOf": [({ node = 0 }) => layout.stateOf(node), { node: outside(0, 4) }],
  "layout.simplify": [(it) => layout.simplify(it), { minVisits: SAFE, minCount: SAFE }],
  "graph.surrogate": [
    (it) => liveGraph.surrogate({ ...live, ...it }),
    { seed: SAFE, actions: LIVE.actions },
  ],
  "surrogate.act": [
    ({ player, random = 0, mask = 1 }) =>
      surrogate.act(0, player, { random: () => random, mask: [mask] }),
    { player: SAFE, random: [-0.5, 1, ...FINITE], mask: [2, 256, ...NOT_WHOLE] },
  ],
  "surrogate.probabilities": [({ player }) => surrogate.probabilities(0, player), { player: SAFE }],
  "graph.intentions": [
    ({ action = 0, ...it }) => graph.intentions({ wish: { when: seen, action } }, it),
    { action: ACTION, within: outside(1, 1000), pruned: SHARE },
  ],
  "intentions.metrics": [({ commitment }) => intentions.metrics(commitment), COMMITMENT],
  "intentions.overall": [({ commitment }) => intentions.overall(commitment), COMMITMENT],
  "intentions.what": [(it) => intentions.what(seen, it), COMMITMENT],
  "intentions.why": [
    ({ action = 0, ...it }) => intentions.why(action, seen, it),
    { action: ACTION, ...COMMITMENT },
  ],
  "intentions.timeline": [
    (it) => intentions.timeline(games[0], { discretizer, ...it }),
    { player: SEAT, ...COMMITMENT },
  ],
  "intentions.timeline with steps": [
    ({ action = 0 }) => intentions.timeline([{ state: seen, action }]),
    { action: ACTION },
  ],
  "intentions.calibrate": [
    (it) => intentions.calibrate({ ...run, ...it }),
    { ...WATCH, episodes: outside(1, 100_000), ...COMMITMENT },
  ],
  "PolicyGraph.fromTraces": [
    ({ cuts = 1.5, ...it }) => PolicyGraph.fromTraces(TRACES, { cuts: { x: [cuts] }, ...it }),
    { cuts: FINITE, ...WORK },
  ],
  "sample.inspect": [({ cuts = 1.5 }) => sample.inspect({ cuts: { x: [cuts] } }), { cuts: FINITE }],
  "sample.advise": [({ cuts = 1.5 }) => sample.advise({ cuts: { x: [cuts] } }), { cuts: FINITE }],
};

const REFUSALS = ["invalid-argument", "invalid-state", "invalid-layout", "unknown-action"];

test("a bad number is refused by name, with what was expected", async () => {
  const faults = [];
  for (const [title, [call, refused]] of Object.entries(CALLS)) {
    // The call is sound but for the one argument.
    await call({});
    for (const [name, values] of Object.entries(refused)) {
      for (const value of values) {
        const error = await (async () => call({ [name]: value }))().then(
          () => "it was accepted",
          (error) => error,
        );
        const isClear =
          error instanceof PolicyGraphError &&
          REFUSALS.includes(error.code) &&
          error.message.includes(name) &&
          /expected/.test(error.message);
        if (!isClear) faults.push(`${title}, ${name} = ${inspect(value)}: ${error}`);
      }
    }
  }
  assert.deepEqual(faults, []);
  assert.equal(graph.save(), saved);
  assert.equal((await PolicyGraph.fit(run)).save(), saved);
});

test("seeds and episode numbers beyond 32 bits do not wrap", async () => {
  const noisy = { ...run, ...(await setUp("cramped_room", ["random", "random"])) };
  const drawing = {
    ...live,
    env: world({ step: (action) => [0, action, true] }),
    agents: { act: (_, __, turn) => turn.random() },
  };
  for (const [name, largest] of [
    ["seed", Number.MAX_SAFE_INTEGER],
    ["firstEpisode", 2 ** 48],
  ]) {
    const values = [0, 2 ** 32, 2 ** 32 - 1, largest];
    const [played, drawn] = [new Set(), new Set()];
    for (const value of values) {
      const [game] = await recordGames({ ...noisy, [name]: value });
      played.add(
        game
          .replay()
          .map(({ actions }) => actions)
          .join(),
      );
      drawn.add((await play({ ...drawing, seed: 1, [name]: value })).mean);
      assert.equal((await PolicyGraph.fit({ ...noisy, [name]: value })).sources[0][name], value);
    }
    assert.deepEqual([played.size, drawn.size], [values.length, values.length], name);
  }
});
