// pgeon's files as its users have them: predicates joined by spaces, and transitions added later.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PolicyGraph } from "policygraph";
import { fails, seeded } from "./support.mjs";

const fixture = (name) =>
  readFileSync(new URL(`../fixtures/pgeon/${name}.csv`, import.meta.url), "utf8");
const filesOf = (name) => ({ nodes: fixture(`${name}_nodes`), edges: fixture(`${name}_edges`) });

async function open(files) {
  const notes = [];
  const graph = await PolicyGraph.fromPgeon(files, { onNote: (note) => notes.push(note) });
  return { graph, notes };
}

for (const [name, byAction, noteCount, joiner] of [
  ["spaces", [1493, 1507], 0, " "],
  ["added-edges", [1576, 1641], 1, "+"],
]) {
  test(`${name}: the counts, the variables and the planted rule are found`, async () => {
    const { graph, notes } = await open(filesOf(name));
    const { nodes, edges, decisions } = graph.stats;
    assert.deepEqual([nodes, edges, decisions], [12, 144, byAction[0] + byAction[1]]);
    assert.deepEqual(
      graph.vocabulary.variables.map((it) => it.name),
      ["Light", "Speed", "Rain"],
    );
    const [usual] = graph.what({ Light: "RED" }).actions;
    assert.deepEqual([usual.action, usual.count, usual.probability], ["1", byAction[0], 1]);
    assert.equal(notes.length, noteCount);

    const state = ["Light(RED)", "Speed(SLOW)", "Rain(YES)"].join(joiner);
    assert.deepEqual(graph.what(state), graph.what({ Light: "RED", Speed: "SLOW", Rain: "YES" }));
    const files = PolicyGraph.load(graph.save()).export("pgeon");
    assert.ok(files.nodes.includes(`,${state},`));
    for (const exported of [files, { gram: graph.export("cypher") }]) {
      const back = await open(exported);
      assert.deepEqual([back.graph.save(), back.notes], [graph.save(), []]);
    }
  });
}

/** Walks among 30 states of unequal weight, and then adds transitions that the nodes miss. */
function walked(seed, { episodes, steps, added }) {
  const draw = seeded(seed);
  const state = () => (seed * 7 + Math.min(draw(30), draw(30), draw(30))) % 30;
  const [visits, counts] = [Array(30).fill(0), new Map()];
  const count = (from, to) => {
    const edge = `${from},${to},${draw(2)}`;
    counts.set(edge, (counts.get(edge) ?? 0) + 1);
  };
  for (let episode = 0; episode < episodes; episode++) {
    const path = Array.from({ length: steps + 1 }, state);
    for (const at of path) visits[at]++;
    for (let step = 0; step < steps; step++) count(path[step], path[step + 1]);
  }
  for (let each = 0; each < added; each++) count(draw(30), draw(30));
  const table = (header, rows) => [header, ...rows].join("\n");
  return {
    nodes: table(
      "id,value,p(s),frequency",
      visits.map((frequency, id) => `${id},At(${id}),0,${frequency}`),
    ),
    edges: table(
      "from,to,action,p(s),frequency",
      Array.from(counts, ([edge, frequency]) => `${edge},0,${frequency}`),
    ),
  };
}

test("added transitions are counted after episodes of any length", async () => {
  for (const [episodes, steps] of [
    [1, 2000],
    [10, 200],
    [50, 40],
    [1000, 2],
  ]) {
    for (let seed = 1; seed <= 10; seed++) {
      for (const added of [3, 300]) {
        const { graph } = await open(walked(seed, { episodes, steps, added }));
        assert.equal(graph.stats.decisions, 2000 + added);
      }
    }
  }
});

test("the nodes and edges of two runs are refused", async () => {
  const run = (seed) => walked(seed, { episodes: 50, steps: 40, added: 0 });
  for (const files of [
    { nodes: run(1).nodes, edges: run(2).edges },
    { nodes: fixture("added-edges_nodes"), edges: fixture("spaces_edges") },
  ]) {
    await fails(() => open(files), "mismatch", /nodes and edges of one graph/);
  }
});

test("onNote is checked, and its errors have the code callback", async () => {
  const read = (onNote) => () => PolicyGraph.fromPgeon(filesOf("added-edges"), { onNote });
  await read(undefined)();
  await fails(read("log"), "invalid-argument", /^onNote is "log"/);
  await fails(read(assert.fail), "callback", /onNote threw/);
});
