// Python's intentions against JavaScript's, and against values worked out without this engine.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { PolicyGraph } from "policygraph";
import { kitchenDesires } from "policygraph/overcooked";
import { examplesIn, root } from "../examples.mjs";
import {
  assertClose,
  needsShared,
  readShared,
  setUp,
  temporaryFolder,
} from "../package/support.mjs";
import { awkwardRows, toCsv } from "./random-logs.mjs";
import { comparable, needsPython, pythonIn } from "./support.mjs";

describe("intentions in Python", needsPython, () => {
  const folder = temporaryFolder();
  const python = pythonIn(folder);

  /** Each case's desires, and then its answers. */
  function ask(cases) {
    const asked = cases.map((it) => ({ ...it, graph: it.graph.save() }));
    writeFileSync(
      join(folder, "asked.json"),
      JSON.stringify(asked).replaceAll('"leadsTo"', '"leads_to"'),
    );
    return JSON.parse(python(join(root, "tests/python/ask_intentions.py")));
  }

  async function assertSame(graph, desires, steps) {
    const [first] = Object.keys(desires);
    const calls = [
      ["metrics", [0.3], {}],
      ["overall", [], {}],
      ["curve", [], {}],
      ["curve", [first], {}],
      ["timeline", [steps], { commitment: 0.3 }],
      ...steps.slice(0, 20).flatMap(({ state, action }) => [
        ["of", [state], {}],
        ["what", [state], { commitment: 0.2 }],
        ["how", [first, state], {}],
        ["why", [action, state], {}],
      ]),
    ];
    const sequences = [steps, steps.slice(5)];
    const calibrating = ["calibrate", [sequences], { terminated: true }];
    const cases = [
      { graph, desires, options: { within: 6 }, calls: [...calls, calibrating] },
      { graph, desires, options: { pruned: 0.01 }, calls },
    ];
    for (const [index, theirs] of ask(cases).entries()) {
      const intentions = graph.intentions(desires, cases[index].options);
      const ours = calls.map(([name, args, options]) =>
        name === "curve" || name === "overall"
          ? intentions[name](...args)
          : intentions[name](...args, options),
      );
      if (index === 0) ours.push(await intentions.calibrate({ sequences, terminated: true }));
      assert.deepEqual(comparable(theirs), comparable([intentions.desires, ...ours]));
    }
  }

  test("are JavaScript's in a kitchen", async () => {
    const run = await setUp();
    const graph = await PolicyGraph.fit({ ...run, episodes: 5, seed: 1, workers: 0 });
    const steps = [{ state: graph.neighbourhood({ held: "Onion" }).state }];
    while (steps.length < 40) {
      const [{ action, successors }] = graph.neighbourhood(steps.at(-1).state).actions;
      steps.at(-1).action = action;
      steps.push({ state: successors[0].state });
    }
    await assertSame(graph, kitchenDesires(graph), steps);
  });

  test("are JavaScript's where learned states only estimate a desire", async () => {
    const rows = awkwardRows(1, 1000).map(({ episode, step, x, "y`s [0]": y, action }) => ({
      episode,
      step,
      x,
      y,
      action,
    }));
    const graph = await PolicyGraph.fromTraces(toCsv(rows), { learn: { maxStates: 6 } });
    const desires = {
      far: { when: { x: "0.123 or more" }, action: graph.vocabulary.actions[0].name },
    };
    assert.ok(graph.intentions(desires).desires[0].estimated);
    const steps = rows.filter((it) => [it.x, it.y, it.action].every(Number.isFinite));
    await assertSame(
      graph,
      desires,
      steps.slice(0, 40).map(({ x, y, action }) => ({ state: { x, y }, action })),
    );
  });

  test("are the expected ones on a published graph", needsShared, async () => {
    const [nodes, edges] = ["nodes", "edges"].map((part) =>
      readShared(`graphs/published/pg_unident_s_24_${part}.csv`).toString(),
    );
    const states = new Map(nodes.split("\n").map((row) => row.split(",")));
    const all = JSON.parse(readShared("intentions/expected.json"));
    const graph = await PolicyGraph.fromPgeon({ nodes, edges });
    const expected = Object.entries(all.graphs.pg_unident_s_24.desires);
    const cases = expected.map(([name, { node_ids }]) => ({
      graph,
      desires: { it: { when: all.desires[name].clause.join("+"), action: 5 } },
      options: {},
      calls: [["overall", [], {}], ...node_ids.map((id) => ["of", [states.get(`${id}`)], {}])],
    }));
    for (const [index, [, overall, ...found]] of ask(cases).entries()) {
      const { values, nodes } = expected[index][1].intention.within_10;
      assert.equal(overall.state_count, nodes);
      for (const [at, value] of values.entries()) assertClose(found[at].it, value, 1e-9);
    }
  });

  test("the manual's example", () => {
    assert.match(
      python("-c", examplesIn("docs/intentions.md", "python")),
      /reach the goal.*\nOver 20 episodes/s,
    );
  });
});
