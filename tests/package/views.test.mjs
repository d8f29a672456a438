import assert from "node:assert/strict";
import { test } from "node:test";
import { PolicyGraph } from "policygraph";
import { assertClose, fails, setUp } from "./support.mjs";

const run = { ...(await setUp()), episodes: 30, seed: 1, workers: 0 };
const graph = await PolicyGraph.fit(run);
const ROUTINE = ["held", "pot_state(Pot0)"];

test("a projection answers as a graph fitted on its predicates does", async () => {
  const discretizer = run.env.predicates(["held", "pot_state"]);
  const direct = await PolicyGraph.fit({ ...run, discretizer });
  const projected = graph.project(ROUTINE.toReversed());
  assert.deepEqual(projected.stats, direct.stats);
  assert.deepEqual(projected.what({ held: "Dish" }), direct.what({ held: "Dish" }));
  assert.deepEqual(projected.routine(), direct.routine());
});

test("the scripted cook's routine is the making of a soup", () => {
  const { stops, moves, shown } = graph.project(["held"]).routine();
  const held = (stop) => stops[stop].state.held;
  assert.deepEqual(moves.map(({ from, to }) => `${held(from)} ${held(to)}`).sort(), [
    "Dish Soup",
    "Nothing Dish",
    "Nothing Onion",
    "Onion Nothing",
    "Soup Nothing",
  ]);
  assert.ok(moves.every(({ action }) => action === "Interact"));
  assertClose(shown, 1, 0.01);
});

test("a layout is the same in a worker and on the calling thread", async () => {
  const reports = [];
  const inWorker = await graph.layout({ onProgress: (progress) => reports.push(progress) });
  const here = await graph.layout({ workers: 0 });
  assert.deepEqual(inWorker.nodes, here.nodes);
  assert.equal(here.nodes.x.length, graph.stats.nodes);
  assert.equal(reports.at(-1).done, reports.at(-1).total);
});

test("a layout names its nodes, and outlives its graph", async () => {
  const copy = PolicyGraph.load(graph.save());
  const pending = copy.layout({ limit: 20 });
  copy.dispose();
  const layout = await pending;
  const visits = JSON.parse(graph.save()).nodes.map((node) => node.visits);
  assert.deepEqual([...layout.nodes.visits], visits.sort((a, b) => b - a).slice(0, 20));
  for (const node of layout.nodes.visits.keys())
    assert.equal(layout.nodeOf(layout.stateOf(node)), node);
  assert.equal(layout.nodeOf({ held: "Onion" }), null);

  const [all, few] = [layout.simplify(), layout.simplify({ minVisits: layout.nodes.visits[4] })];
  assert.ok(few.shown > 0 && few.shown < all.shown && all.shown < 1);
  layout.dispose();
  await fails(() => layout.simplify(), "disposed");
});

test("a layout can be cancelled", async () => {
  const abort = new AbortController();
  const pending = graph.layout({ signal: abort.signal });
  abort.abort();
  await fails(() => pending, "cancelled");
});

test("wrong arguments are named", async () => {
  const layout = await graph.layout({ limit: 3, workers: 0 });
  await fails(() => graph.project(["mood"]), "unknown-predicate", /"mood".*held/);
  await fails(() => graph.project("held"), "invalid-argument", /variables/);
  await fails(() => graph.project([]), "invalid-argument", /at least one/);
  await fails(() => graph.routine({ limit: 0 }), "invalid-argument", /limit is 0/);
  await fails(() => graph.layout({ limit: 2.5 }), "invalid-argument", /limit is 2.5/);
  await fails(() => layout.stateOf(3), "invalid-argument", /0 to 2/);
  await fails(() => layout.simplify({ minCount: -1 }), "invalid-argument", /minCount/);
});
