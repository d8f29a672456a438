// Whatever ends a call early gives a PolicyGraphError, and leaves everything else as it was.

import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { evaluate, PolicyGraph, play, sensitivity, TraceSample } from "policygraph";
import { encode, loadOnnxAgent } from "policygraph/onnx";
import {
  agentNames,
  Game,
  humanGames,
  importGames,
  Kitchen,
  kitchenDesires,
  loadAgent,
  proposePredicates,
  recordGames,
  testWhyNot,
  train,
} from "policygraph/overcooked";
import { linearModel } from "./onnx-writer.mjs";
import { fails, inNewProcess, setUp, withMemoryOf } from "./support.mjs";

const FOR_EVER = 10_000_000;
const MOST_RECORDED = 250_000;
const TRACES = "x,action\na,b\n";
const run = { ...(await setUp("cramped_room", ["scripted", "random"])), episodes: 2, seed: 1 };
const { env, discretizer } = run;
const [agent, state] = [run.agents[0], env.state];
const seen = discretizer.describe(state);
const graph = await PolicyGraph.fit(run);
const saved = graph.save();
const games = await recordGames(run);
const intentions = graph.intentions(kitchenDesires(graph));
const model = linearModel({
  shape: ["n", 62],
  weight: (row, column) => Math.sin(row + column) / 9,
});

const world = (changes) => ({ reset: () => [0], step: () => [0, 1, true], ...changes });
const live = { env: world(), agents: { act: () => 0 }, discretizer: (it) => it, episodes: 2 };
const liveGraph = await PolicyGraph.fit(live);

afterEach(async () => {
  assert.deepEqual(env.state, state);
  assert.equal(graph.save(), saved);
  for (const workers of [0, 1])
    assert.equal((await PolicyGraph.fit({ ...run, workers })).save(), saved);
});

/** Those that can use a worker. None would end by itself within the test. */
const ENDLESS = {
  play: (it) => play({ ...run, episodes: FOR_EVER, ...it }),
  fit: (it) => PolicyGraph.fit({ ...run, episodes: FOR_EVER, ...it }),
  evaluate: (it) => evaluate({ ...run, graph, episodes: FOR_EVER, ...it }),
  recordGames: (it) => recordGames({ ...run, episodes: MOST_RECORDED, ...it }),
  proposePredicates: (it) => proposePredicates({ ...run, episodes: FOR_EVER, ...it }),
  calibrate: (it) => intentions.calibrate({ ...run, episodes: 100_000, ...it }),
  train: (it) => train({ kitchen: env, steps: 1e11, ...it }),
};

const LONG_CALLS = {
  ...ENDLESS,
  layout: (it) => graph.layout({ limit: 20, ...it }),
  fromGames: (it) => PolicyGraph.fromGames(games, { discretizer, ...it }),
  fromTraces: (it) => PolicyGraph.fromTraces(TRACES, it),
  fromPgeon: (it) => PolicyGraph.fromPgeon(graph.export("pgeon"), it),
  importGames: (it) => importGames("{}", it),
  sample: (it) => TraceSample.read(TRACES, it),
  testWhyNot: (it) => testWhyNot("Stay", state, { env, agent, ...it }),
  sensitivity: (it) => sensitivity({ ...run, episodes: 2, ...it }),
  "fit with a function": (it) => ENDLESS.fit({ discretizer: () => 0, ...it }),
  "live play": (it) => play({ ...live, episodes: FOR_EVER, ...it }),
  "live evaluate": (it) => evaluate({ ...live, graph: liveGraph, episodes: FOR_EVER, ...it }),
};

const cause = new Error("boom");
const boom = () => {
  throw cause;
};

for (const workers of [0, 1]) {
  test(`every long call can be cancelled, before or as it runs, with ${workers} workers`, async () => {
    for (const [name, call] of Object.entries(LONG_CALLS)) {
      const expected = { name: "PolicyGraphError", code: "cancelled", cause };
      await assert.rejects(call({ workers, signal: AbortSignal.abort(cause) }), expected, name);
      const controller = new AbortController();
      const onProgress = () => controller.abort(cause);
      await assert.rejects(
        call({ workers, signal: controller.signal, onProgress }),
        expected,
        name,
      );
    }
  });

  test(`a throwing onProgress ends every long call, with ${workers} workers`, async () => {
    for (const [name, call] of Object.entries(LONG_CALLS)) {
      const expected = { code: "callback", message: /onProgress threw: boom$/, cause };
      await assert.rejects(call({ workers, onProgress: boom }), expected, name);
    }
  });
}

test("a signal from outside stops all of a job's workers", async () => {
  const exits = [];
  const note = (worker) => exits.push(new Promise((resolve) => worker.once("exit", resolve)));
  process.on("worker", note);
  const controller = new AbortController();
  const onProgress = () => setImmediate(() => controller.abort());
  await fails(
    () => ENDLESS.fit({ workers: 3, signal: controller.signal, onProgress }),
    "cancelled",
  );
  process.off("worker", note);
  assert.ok((await Promise.all(exits)).length >= 2);
});

/** Each place in which the user's code may be async, and what an error calls it. */
const USERS_CODE = [
  [/agents\[1\]\.act/, (act, it) => play({ ...run, agents: [agent, { act }], ...it })],
  [/agents\[0\]\.act/, (act, it) => evaluate({ ...run, graph, agents: [{ act }, agent], ...it })],
  [/the discretizer/, (discretizer, it) => PolicyGraph.fit({ ...run, discretizer, ...it })],
  [/the discretizer/, (discretizer, it) => PolicyGraph.fit({ ...live, discretizer, ...it })],
  [
    /the discretizer/,
    (discretizer, it) => play({ ...live, agents: liveGraph.surrogate({ discretizer }), ...it }),
  ],
  [/agents\.act/, (act, it) => play({ ...live, agents: { act }, ...it })],
  [/env\.reset/, (reset, it) => play({ ...live, env: world({ reset }), ...it })],
  [/env\.step/, (step, it) => evaluate({ ...live, graph: liveGraph, env: world({ step }), ...it })],
  [/env\.actionSpace/, (actionSpace, it) => play({ ...live, env: world({ actionSpace }), ...it })],
  [
    /env\.last/,
    (last, it) => {
      const turns = { possibleAgents: ["one"], agents: ["one"], agentSelection: "one", last };
      return play({ ...live, env: world(turns), ...it });
    },
  ],
];

test("whatever the user's code throws or rejects with is the cause of a callback error", async () => {
  for (const [message, call] of USERS_CODE) {
    for (const thrown of [cause, "text", undefined, Object.create(null), { code: "limit" }]) {
      const expected = { name: "PolicyGraphError", code: "callback", message, cause: thrown };
      await assert.rejects(
        call(() => Promise.reject(thrown)),
        expected,
      );
      await assert.rejects(
        call(() => {
          throw thrown;
        }),
        expected,
      );
    }
  }
  const turns = Object.defineProperty(world({ possibleAgents: [], last: boom }), "agents", {
    get: boom,
  });
  await assert.rejects(play({ ...live, env: Object.assign(turns, { possibleAgents: ["one"] }) }), {
    code: "callback",
    cause,
  });
});

test("cancelling does not wait for user's code that never answers", async () => {
  for (const [, call] of USERS_CODE) {
    const controller = new AbortController();
    const stall = () => new Promise(() => setTimeout(() => controller.abort()));
    await fails(() => call(stall, { signal: controller.signal }), "cancelled");
  }
});

test("a worker that dies fails its call alone, and is replaced", () => {
  const printed = inNewProcess(`
    import { play } from "policygraph";
    import { train } from "policygraph/overcooked";
    import { setUp } from "./support.mjs";
    const run = { ...(await setUp()), episodes: ${FOR_EVER}, seed: 1 };
    const report = (error) => console.log(error.name, error.code);
    const workers = [];
    process.on("worker", (worker) => workers.push(worker));
    const killFirst = () => workers[0]?.terminate();
    await play({ ...run, workers: 2, onProgress: killFirst }).catch(report);
    workers.length = 0;
    await train({ kitchen: run.env, steps: 1e11, onProgress: killFirst }).catch(report);
    const short = async (workers) => JSON.stringify(await play({ ...run, episodes: 2, workers }));
    console.log((await short(1)) === (await short(0)));
    const idle = workers.at(-1);
    idle.ref();
    await idle.terminate();
    console.log((await short(1)) === (await short(0)));`);
  assert.deepEqual(printed.split("\n"), [
    "PolicyGraphError worker",
    "PolicyGraphError worker",
    "true",
    "true",
  ]);
});

test("running out of memory is a limit, and spares the graphs that are open", () => {
  const program = `
    import { PolicyGraph } from "policygraph";
    import { recordGames } from "policygraph/overcooked";
    import { setUp } from "./support.mjs";
    const run = { ...(await setUp("cramped_room", ["random", "random"])), episodes: 20, seed: 1 };
    const graph = await PolicyGraph.fit(run);
    const saved = graph.save();
    const report = (error) => console.log(error.name, error.code);
    const copies = [];
    await (async () => { for (;;) copies.push(graph.merge(graph)); })().catch(report);
    for (const copy of copies) copy.dispose();
    const record = (workers) => recordGames({ ...run, episodes: ${MOST_RECORDED}, workers });
    await record(1).catch(report);
    console.log(graph.save() === saved, (await PolicyGraph.fit(run)).save() === saved);
    await record(0).catch(report);
    graph.dispose();`;
  const limit = "PolicyGraphError limit";
  const printed = inNewProcess(program, withMemoryOf(16));
  assert.deepEqual(printed.split("\n"), [limit, limit, "true true", limit]);
});

test("a panic is an internal error, after which its graph still answers", async (t) => {
  const own = PolicyGraph.load(saved);
  const log = t.mock.method(console, "error", () => {});
  // The engine takes it for granted that JSON.parse reads what it wrote.
  const parse = t.mock.method(JSON, "parse", boom);
  for (let time = 0; time < 3; time++) {
    assert.throws(() => own.what(seen), { name: "PolicyGraphError", code: "internal" });
  }
  parse.mock.restore();
  assert.match(log.mock.calls[0].arguments[0], /^policygraph: panicked/);
  assert.deepEqual([own.what(seen), own.save()], [graph.what(seen), saved]);
  own.dispose();
  await fails(() => own.save(), "disposed");
});

test("more games than memory could hold are refused at once", () =>
  fails(() => recordGames({ ...run, episodes: MOST_RECORDED + 1 }), "limit", /100000000/));

/** By kind: how to make one, and every use that needs its wasm memory. */
const OWNERS = {
  kitchen: [
    () => new Kitchen("cramped_room"),
    (it) => it.state,
    (it) => it.reset(),
    (it) => it.step([0, 0]),
    (it) => it.predicates(),
    (it) => agentNames(it),
    (it) => humanGames(it),
    (it) => loadAgent("random", it),
    (it) => play({ ...run, env: it }),
    (it) => train({ kitchen: it }),
    (it) => Game.fromActions({ env: it, actions: [] }),
    (it) => testWhyNot(0, state, { env: it, agent }),
    (it) => encode(state, { kitchen: it, encoding: "planes26" }),
    (it) => loadOnnxAgent(model, { kitchen: it }),
  ],
  discretizer: [
    () => env.predicates(),
    (it) => it.describe(state),
    (it) => it.locate(state),
    (it) => PolicyGraph.fit({ ...run, discretizer: it }),
    (it) => PolicyGraph.fromGames(games, { discretizer: it }),
    (it) => proposePredicates({ games, discretizer: it }),
    (it) => graph.surrogate({ discretizer: it }),
    (it) => intentions.timeline(games[0], { discretizer: it }),
  ],
  agent: [
    () => loadOnnxAgent(model, { kitchen: env }),
    (it) => it.act(state),
    (it) => it.probabilities(state),
    (it) => it.save(),
    (it) => play({ ...run, agents: [it, agent] }),
    (it) => testWhyNot(0, state, { env, agent: it }),
    (it) => train({ kitchen: env, algorithm: "ppo-with-gail", partner: it }),
  ],
  graph: [
    () => PolicyGraph.load(saved),
    (it) => it.save(),
    (it) => it.export("dot"),
    (it) => it.entropy,
    (it) => it.project(["held"]),
    (it) => it.reword({ actions: {} }),
    (it) => it.merge(graph),
    (it) => graph.merge(it),
    (it) => it.what({}),
    (it) => it.when(0),
    (it) => it.whyNot(0, seen),
    (it) => it.neighbourhood(seen),
    (it) => it.routine(),
    (it) => it.layout(),
    (it) => it.example({}),
    (it) => it.intentions(kitchenDesires(it)),
    (it) => it.surrogate(run),
    (it) => it.surrogate(live),
    (it) => evaluate({ ...run, graph: it }),
  ],
  "set of intentions": [
    () => graph.intentions(kitchenDesires(graph)),
    (it) => it.of(seen),
    (it) => it.metrics(),
    (it) => it.overall(),
    (it) => it.curve(),
    (it) => it.what(seen),
    (it) => it.how("serve", seen),
    (it) => it.why(0, seen),
    (it) => it.timeline([{ state: seen }]),
    (it) => it.calibrate(run),
  ],
  layout: [
    () => graph.layout({ limit: 2, workers: 0 }),
    (it) => it.nodeOf(seen),
    (it) => it.simplify(),
  ],
  surrogate: [
    () => liveGraph.surrogate(live),
    (it) => it.act(0),
    (it) => it.probabilities(0),
    (it) => play({ ...live, agents: it }),
  ],
  sample: [() => TraceSample.read(TRACES), (it) => it.inspect(), (it) => it.advise()],
};

test("every use after disposal is an error, and disposing twice is not", async () => {
  for (const [kind, [make, ...uses]] of Object.entries(OWNERS)) {
    const owner = await make();
    owner[Symbol.dispose]();
    owner.dispose();
    for (const use of uses) await fails(() => use(owner), "disposed", new RegExp(`this ${kind} `));
  }
});

test("a job keeps its own kitchen, agents and predicates when they are disposed of", async () => {
  for (const workers of [0, 1]) {
    const own = await setUp();
    own.agents[1] = await loadOnnxAgent(model, { kitchen: own.env });
    const options = { ...run, ...own, workers };
    const expected = (await PolicyGraph.fit(options)).save();
    const fitting = PolicyGraph.fit(options);
    for (const owner of [own.env, own.discretizer, ...own.agents]) owner.dispose();
    assert.equal((await fitting).save(), expected);
  }
});

test("a call that still needs its graph says so when that is disposed of", async () => {
  const calls = [
    (it, onProgress) => evaluate({ ...run, graph: it, onProgress }),
    (it, onProgress) =>
      evaluate({
        ...run,
        graph: it,
        discretizer: (...seen) => discretizer.describe(...seen),
        onProgress,
      }),
    (it, onProgress) => it.intentions(kitchenDesires(it)).calibrate({ ...run, onProgress }),
  ];
  for (const call of calls) {
    const own = PolicyGraph.load(saved);
    await fails(() => call(own, () => own.dispose()), "disposed", /this graph/);
  }
});
