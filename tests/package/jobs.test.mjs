import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, PolicyGraph, play } from "policygraph";
import { Kitchen, loadAgent } from "policygraph/overcooked";
import { fails, inNewProcess, setUp } from "./support.mjs";

const run = await setUp();

for (const workers of [0, 2]) {
  test(`progress rises to the total, with ${workers} workers`, async () => {
    const graph = await PolicyGraph.fit({ ...run, episodes: 20, seed: 1 });
    const reports = [];
    await evaluate({
      ...run,
      graph,
      episodes: 150,
      workers,
      onProgress: (report) => reports.push(report),
    });
    const done = reports.map((report) => report.done);
    assert.deepEqual(
      done,
      done.toSorted((a, b) => a - b),
    );
    assert.deepEqual(reports.at(-1), { done: 300, total: 300 });
    assert.ok(done.includes(150));
  });
}

test("jobs running at once do not mix", async () => {
  const noisy = await setUp("cramped_room", ["scripted", "random"]);
  const job = (seed, workers) => play({ ...noisy, episodes: 10, seed, workers });
  const together = await Promise.all([1, 2, 3].map((seed) => job(seed, 2)));
  assert.deepEqual(together, [await job(1, 0), await job(2, 0), await job(3, 0)]);
});

test("the user's own agent sees each episode in order, and may be async", async () => {
  const env = new Kitchen("cramped_room", { horizon: 3 });
  const seen = [];
  const mine = {
    name: "mine",
    act: async (state, player) => seen.push([state.timestep, player]) && "Left",
  };
  const agents = [await loadAgent("random", env), mine];
  const graph = await PolicyGraph.fit({
    env,
    agents,
    player: 1,
    discretizer: env.predicates(),
    episodes: 2,
  });
  assert.deepEqual(
    seen,
    [0, 1, 2, 0, 1, 2].map((step) => [step, 1]),
  );
  assert.equal(graph.when("Left").text, "I always go left (6 of 6 times).");
  assert.deepEqual(graph.sources[0].settings.agents, ["random", "mine"]);
  await fails(
    () => play({ env, agents: [mine, { act: () => 9 }] }),
    "unknown-action",
    /^agents\[1\]\.act/,
  );
  await fails(
    () => play({ env, agents: [{ act: () => {} }, mine] }),
    "invalid-argument",
    /agents\[0\]\.act is undefined/,
  );
  await fails(
    () => play({ env, agents: [{ act: () => assert.fail("no") }, mine] }),
    "callback",
    /step 0: no/,
  );
});

test("arguments of the wrong kind are named", async () => {
  await fails(
    () => play({ ...run, agents: run.agents.slice(1) }),
    "invalid-argument",
    /found 1; expected 2/,
  );
  await fails(
    () => play({ ...run, agents: [loadAgent("random", run.env), run.agents[1]] }),
    "invalid-argument",
    /await/,
  );
  await fails(() => play({ ...run, reward: "shaped" }), "invalid-argument", /"sparse", "total"/);
  await fails(() => play(), "invalid-argument", /options/);
  await fails(
    () => PolicyGraph.fit({ ...run, discretizer: new Kitchen("random0").predicates() }),
    "mismatch",
  );
  await fails(
    () => loadAgent("human", run.env),
    "unknown-name",
    /ppo, gail, ppo-with-gail, scripted, random/,
  );
});

test("the engine must be loaded first, and a failed load can be tried again", () => {
  const printed = inNewProcess(`
    import { init } from "policygraph";
    import { Kitchen } from "policygraph/overcooked";
    try { new Kitchen("simple"); } catch (error) { console.log(error.code); }
    await init(new Uint8Array(3)).catch((error) => console.log(error.code));
    const emptyModule = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);
    await init(emptyModule).catch((error) => console.log(error.message));
    await Promise.all([init(), init()]);
    console.log(new Kitchen("simple").name);`);
  assert.deepEqual(printed.split("\n"), [
    "not-initialised",
    "load-failed",
    "the wasm is another file; expected policygraph.wasm",
    "cramped_room",
  ]);
});

test("idle workers keep no process alive", () => {
  const printed = inNewProcess(`
    import { play } from "policygraph";
    import { setUp } from "./support.mjs";
    process.once("worker", (worker) => process.once("beforeExit", () => console.log(worker.threadId > 0)));
    console.log((await play({ ...(await setUp()), workers: 1, episodes: 2 })).returns.length);`);
  assert.deepEqual(printed.split("\n"), ["2", "true"]);
});
