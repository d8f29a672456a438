// The exports, opened by the real pgeon, networkx and pydot.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { exportFormats, PolicyGraph } from "policygraph";
import { installPythonTools } from "../../scripts/lib/test-tools.mjs";
import { root } from "../examples.mjs";
import { assertClose, fails, setUp, temporaryFolder } from "./support.mjs";

const AWKWARD = ["<img onerror=…>", "=1+1", 'a"b,c', "日本語"];
const python = installPythonTools();
const needsPython = { skip: !python && "it needs Python 3.11 or later" };
const folder = temporaryFolder();

const read = (name) => readFileSync(join(folder, name));
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** Checks what holds for any graph, and returns what each tool found. */
function openElsewhere(graph) {
  const { nodes, edges } = graph.export("pgeon");
  const files = {
    "nodes.csv": nodes,
    "edges.csv": edges,
    "graph.graphml": graph.export("graphml"),
    "graph.dot": graph.export("dot"),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const options = { cwd: folder, env: { ...process.env, PYTHONUTF8: "1" }, encoding: "utf8" };
  const found = JSON.parse(
    execFileSync(python, [join(root, "tests/package/open_exports.py")], options),
  );

  const { pgeon, graphml, dot } = found;
  assert.equal(pgeon.edges, graph.stats.edges);
  for (const [state, shares] of Object.entries(pgeon.actions)) {
    const { actions } = graph.what(state);
    for (const [id, probability] of shares) {
      const { name } = graph.vocabulary.actions[id];
      assertClose(
        probability,
        actions.find(({ action }) => action === name).probability,
        1e-12,
        state,
      );
    }
  }
  for (const tool of [graphml, dot]) {
    assert.deepEqual(
      [tool.nodes.length, tool.edges.length],
      [graph.stats.nodes, graph.stats.edges],
    );
  }
  assertClose(sum(graphml.nodes.map((node) => node.probability)), 1, 1e-12);
  return found;
}

test(
  "a kitchen's graph opens elsewhere, and comes back from what pgeon saves",
  needsPython,
  async () => {
    const run = await setUp();
    const discretizer = run.env.predicates(["held", "pot_state"]);
    const graph = await PolicyGraph.fit({ ...run, discretizer, episodes: 5, seed: 1 });
    const { graphml } = openElsewhere(graph);
    assert.equal(sum(graphml.edges.map((edge) => edge.count)), 2000);
    for (const node of graphml.nodes.filter((it) => it.decisions > 0)) {
      const { decisions, actions } = graph.what(node.label);
      assert.deepEqual([node.decisions, node.usual], [decisions, actions[0].action]);
    }
    const saved = { nodes: read("saved_nodes.csv"), edges: read("saved_edges.csv") };
    for (const files of [saved, { gram: read("saved.gram") }, { gram: graph.export("cypher") }]) {
      const back = await PolicyGraph.fromPgeon(files);
      assert.deepEqual(back.vocabulary, graph.vocabulary);
      assert.equal(back.export("graphml"), graph.export("graphml"));
    }
    await fails(
      () => graph.export("svg"),
      "invalid-argument",
      new RegExp(exportFormats.join(".*")),
    );
  },
);

test(
  "awkward names stay text everywhere, and a graph without counts gains none",
  needsPython,
  async () => {
    const state = (value) =>
      AWKWARD.map((name) => `${JSON.stringify(name)}(${JSON.stringify(value)})`).join("&");
    const nodes = AWKWARD.map((value, id) => `${id},"${state(value).replaceAll('"', '""')}",0.25`);
    const edges = AWKWARD.map((_, id) => `${id},${(id + 1) % 4},${id},1`);
    const graph = await PolicyGraph.fromPgeon(
      {
        nodes: ["id,value,p(s)", ...nodes].join("\n"),
        edges: ["from,to,action,p(s'a|s)", ...edges].join("\n"),
      },
      { actions: AWKWARD },
    );
    assert.deepEqual(
      graph.vocabulary.variables.map(({ name }) => name),
      AWKWARD,
    );

    const { graphml, dot } = openElsewhere(graph);
    for (const name of AWKWARD) {
      const node = graphml.nodes.find(({ usual }) => usual === name);
      assert.deepEqual(
        AWKWARD.map((variable) => node[`state.${variable}`]),
        Array(4).fill(name),
      );
      assert.equal(node.visits, undefined);
      // A quoted label, which Graphviz does not read as markup. These escapes are JSON's too.
      assert.ok(dot.edges.map((label) => JSON.parse(label)).includes(`${name}\n100%`));
      assert.ok(
        dot.nodes.some((label) => JSON.parse(label).split("\n").includes(`${name}: ${name}`)),
      );
    }
    const ownFiles = [graph.export("pgeon"), { gram: graph.export("cypher") }];
    const copies = [
      PolicyGraph.load(graph.save()),
      ...(await Promise.all(ownFiles.map((it) => PolicyGraph.fromPgeon(it)))),
    ];
    for (const copy of copies) assert.equal(copy.save(), graph.save());
  },
);
