// Other tools' files, through the package.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { evaluate, identifyFile, PolicyGraph, play } from "policygraph";
import { loadOnnxAgent } from "policygraph/onnx";
import { Game, importGames, Kitchen, loadAgent } from "policygraph/overcooked";
import { root } from "../examples.mjs";
import { linearModel } from "./onnx-writer.mjs";
import { assertClose, fails, needsShared, readShared } from "./support.mjs";

const NODES = "id,value,p(s),frequency\n0,mood(café),0.75,3\n1,mood(calm),0.25,1\n";
const EDGES =
  "from,to,action,p(s),frequency\n0,0,0,0.6666666666666666,2\n0,1,1,0.3333333333333333,1\n";
const own = (path) => readFileSync(join(root, path));
const sample = (name) => readShared(`overcooked/human/samples/${name}`);
const published = (name) =>
  PolicyGraph.fromPgeon({
    nodes: readShared(`graphs/published/${name}_nodes.csv`),
    edges: readShared(`graphs/published/${name}_edges.csv`),
  });
const FORMS = [
  (text) => text,
  (text) => new Blob([`\ufeff${text}`]),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  (text) => Buffer.from(text, "latin1"),
  (text) => new Uint8Array(gzipSync(text)).buffer,
];

test("pgeon's files may be text, bytes or Blobs, in any usual encoding", async () => {
  for (const form of FORMS) {
    const reports = [];
    const options = { actions: ["wait", "go"], onProgress: (it) => reports.push(it) };
    const graph = await PolicyGraph.fromPgeon({ nodes: form(NODES), edges: form(EDGES) }, options);
    assert.deepEqual(graph.stats, {
      nodes: 2,
      edges: 2,
      decisions: 3,
      episodes: null,
      sequences: null,
    });
    assert.match(graph.what({ mood: "café" }).text, /choose wait \(2 of 3 times\)/);
    assert.deepEqual(reports.at(-1), { done: 3, total: 3 });
  }
});

test("wrong arguments are refused by name", async () => {
  const [nodes, edges] = [NODES, EDGES];
  for (const [work, code, message] of [
    [() => PolicyGraph.fromPgeon(nodes), "invalid-argument", /^files is/],
    [() => PolicyGraph.fromPgeon({ nodes }), "invalid-argument", /expected \{ nodes, edges \}/],
    [() => PolicyGraph.fromPgeon({ nodes, edge: edges }), "invalid-argument", /"edge"/],
    [() => PolicyGraph.fromPgeon({ nodes, edges: 3 }), "invalid-argument", /^edges is 3/],
    [
      () => PolicyGraph.fromPgeon({ nodes, edges }, { actions: [0] }),
      "invalid-argument",
      /^actions\[0\]/,
    ],
    [() => PolicyGraph.fromPgeon({ nodes, edges }, { signal: AbortSignal.abort() }), "cancelled"],
    [() => importGames(), "invalid-argument", /^file is/],
    [() => importGames(nodes), "invalid-file", /joint_action/],
    [() => importGames("{}", { oldDynamics: "yes" }), "invalid-argument", /^oldDynamics is/],
    [() => identifyFile(null), "invalid-argument", /^content is/],
  ]) {
    await fails(work, code, message);
  }
});

test("a saved graph without counts opens, and its layout has shares alone", async () => {
  const text = own("tests/fixtures/graph-v1-uncounted.json").toString();
  const graph = PolicyGraph.load(text);
  assert.equal(graph.save(), text);
  const { nodes, links } = await graph.layout({ workers: 0 });
  assert.deepEqual([graph.stats.decisions, nodes.visits, links.count], [null, null, null]);
  assert.deepEqual([...nodes.share], [0.75, 0.25]);
  assertClose(links.share[0], 1 / 3, 1e-12);
  await fails(() => graph.merge(graph), "mismatch", /only probabilities/);
});

test("a published graph speaks plainly, and scores as a surrogate", needsShared, async () => {
  const graph = await published("pg_unident_s_24");
  const answer = graph.what("HELD_PLAYER(ONION)+ACTION2NEAREST(POT0;INTERACT)");
  assert.match(
    answer.text,
    /^When I am holding an onion and I am facing pot 0, I .*% of the time\)/,
  );
  assert.deepEqual(
    [answer.decisions, answer.actions[0].count, answer.actions[0].low],
    [null, null, null],
  );

  // The agent that the graph was made from, and its partner.
  const env = new Kitchen("unident_s");
  const model = (seat) =>
    loadOnnxAgent(readShared(`agents/sb3_${seat}_${env.name}.onnx`), { kitchen: env });
  const agents = [await model("ego"), await model("alt")];
  const discretizer = env.predicates("D14", { asPublished: true });
  const run = { env, agents, discretizer, graph, episodes: 10, seed: 1 };
  const { surrogate, transferredLearning, unseen, logLoss, entropy } = await evaluate(run);
  assert.ok(surrogate.mean > 350 && unseen < 0.01, `${surrogate.mean} points, ${unseen} unseen`);
  assertClose(transferredLearning, 1, 0.05);
  assertClose(logLoss, entropy.agent, 0.05);
  const chance = await play({ ...run, agents: [await loadAgent("random", env), agents[1]] });
  assert.ok(chance.mean < 0.75 * surrogate.mean, `${chance.mean} points by chance`);
  const fewer = env.predicates("D11");
  await fails(() => evaluate({ ...run, discretizer: fewer }), "mismatch", /HELD_PARTNER/);
});

test("recorded games replay state for state, and can be explained", needsShared, async () => {
  const file = sample("agent_evaluator_traj.json");
  const games = await importGames(new Blob([file]));
  const byPlace = (state) => ({
    ...state,
    objects: state.objects.toSorted((a, b) => `${a.position}`.localeCompare(`${b.position}`)),
  });
  assert.deepEqual(
    games.map((game) =>
      game
        .replay()
        .slice(0, -1)
        .map(({ state }) => byPlace(state)),
    ),
    JSON.parse(file).ep_states.map((states) => states.map(byPlace)),
  );
  for (const [name, decisions] of [
    ["agent_evaluator_traj.json", 400],
    ["test_traj.json", 60],
    ["hh_trials_2020_first300.csv", 600],
  ]) {
    const reopened = (await importGames(sample(name))).map((game) => Game.load(game.save()));
    const discretizer = reopened[0].kitchen().predicates("D14");
    assert.equal(
      (await PolicyGraph.fromGames(reopened, { discretizer })).stats.decisions,
      decisions,
    );
  }
});

test("each kind of file is known by its content", async () => {
  const texts = [
    ["pgeon-nodes", NODES],
    ["pgeon-edges", EDGES],
    ["pgeon-trajectories", "0,0,0,1,1\r\n0,1,1"],
    ["pgeon-gram", (await PolicyGraph.fromPgeon({ nodes: NODES, edges: EDGES })).export("cypher")],
    ["traces", "My log\nid;value;Action\n1;2,5;left"],
    ["traces", '{"grid": 1, "action": 0}\n{"grid": 2, "action": 1}\n'],
    ["graph", own("tests/fixtures/graph-v1.json").toString()],
    ["game", own("tests/fixtures/game-v1.json").toString()],
    ["layout", own("layouts/cramped_room.layout").toString()],
    [null, '{"name": "something else"}'],
    [null, "A letter."],
  ];
  for (const [kind, text] of texts) {
    for (const form of FORMS) assert.equal(await identifyFile(form(text), "file.txt"), kind, text);
  }
  assert.equal(await identifyFile(own("tests/fixtures/agent-v1.safetensors")), "agent");
  assert.equal(await identifyFile(linearModel({ shape: ["n", 62], weight: () => 0 })), "onnx");
  assert.equal(await identifyFile(new File(["x,y,move\n1,2,up"], "Log.CSV")), "traces");
  assert.equal(await identifyFile(new Uint8Array()), null);
});

test("so are the reference files", needsShared, async () => {
  const kinds = {
    "graphs/published/pg_simple_24_edges.csv": "pgeon-edges",
    "graphs/pgeon-test-data/cartpole_trajectories_small.csv": "pgeon-trajectories",
    "graphs/pgeon-main/taxi.gram": "pgeon-gram",
    "overcooked/human/samples/agent_evaluator_traj.json": "overcooked-trajectories",
    "overcooked/human/samples/test_traj.json": "overcooked-trajectories",
    "overcooked/human/samples/hh_trials_2020_first300.csv": "overcooked-trials",
    "agents/sb3_ego_cramped_room.onnx": "onnx",
    "traces/cartpole.csv": "traces",
  };
  for (const [path, kind] of Object.entries(kinds)) {
    assert.equal(await identifyFile(readShared(path)), kind, path);
    if (kind !== "onnx") assert.equal(await identifyFile(gzipSync(readShared(path))), kind, path);
  }
});

test("the nodes of one published graph refuse the edges of another", needsShared, async () => {
  const file = (name, part) => readShared(`graphs/published/pg_${name}_${part}.csv`);
  const names = ["simple_R4", "random0_24", "simple_24", "unident_s_24"];
  for (const [index, name] of names.entries()) {
    // A larger graph's edges have ids that the nodes lack, which is refused as well.
    for (const smaller of names.slice(index + 1)) {
      const files = { nodes: file(name, "nodes"), edges: file(smaller, "edges") };
      await fails(() => PolicyGraph.fromPgeon(files), "mismatch", /nodes and edges of one graph/);
    }
  }
});

test("without counts, edges must lead to the nodes that are visited", async () => {
  const ids = Array.from({ length: 12 }, (_, id) => id);
  const nodes = `id,value,p(s)\n${ids.map((id) => `${id},At(${id}),${id < 2 ? 0.45 : 0.01}`).join("\n")}`;
  const edges = (next) =>
    `from,to,action,p(s'a|s)\n${ids.map((id) => `${id},${next(id)},0,1`).join("\n")}`;
  const fitting = await PolicyGraph.fromPgeon({ nodes, edges: edges((id) => id ^ 1) });
  assert.equal(fitting.stats.edges, 12);
  const foreign = { nodes, edges: edges((id) => 11 - id) };
  await fails(() => PolicyGraph.fromPgeon(foreign), "mismatch", /88% of the visits have no edge/);
});
