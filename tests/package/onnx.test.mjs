import assert from "node:assert/strict";
import { test } from "node:test";
import { PolicyGraph, play } from "policygraph";
import { encode, loadOnnxAgent } from "policygraph/onnx";
import { Kitchen } from "policygraph/overcooked";
import { linearModel, matrix, onnxModel } from "./onnx-writer.mjs";
import {
  assertClose,
  CLASSIC_KITCHENS,
  fails,
  needsShared,
  readShared,
  sharedLines,
} from "./support.mjs";

const kitchen = new Kitchen("cramped_room");
const weight = (row, column) => Math.sin(row * 6 + column) / 4;
const loadShared = (model, env) =>
  loadOnnxAgent(readShared(`agents/${model}_${env.name}.onnx`), { kitchen: env });

/** From the reference's 2019 form to the one-line form. */
function line({ players, objects }) {
  const facings = { "0,-1": "up", "0,1": "down", "1,0": "right", "-1,0": "left" };
  const item = ({ name, onions = 3, cook_time = 20 }) =>
    name === "soup" ? `soup:${"o".repeat(onions)}:${onions === 3 ? cook_time : -1}` : name;
  const cook = ({ position, orientation, held }) => [
    position,
    facings[orientation],
    ...(held ? [item({ name: held })] : []),
  ];
  return `${players.map(cook).join(" ")} | ${objects.map((object) => [object.position, item(object)]).join(" ")}`;
}

test("the encoding is inferred, and logits and probabilities give the same policy", async () => {
  for (const [encoding, shape] of [
    ["planes26", ["n", 5, 4, 26]],
    ["planes20", [1, 5, 4, 20]],
    ["features62", [3, 62]],
    ["features96", ["n", 96]],
  ]) {
    const { data } = encode(kitchen.state, { kitchen, encoding, player: 1 });
    const weights = [0, 1, 2, 3, 4, 5].map((action) =>
      Math.exp(data.reduce((sum, each, row) => sum + each * weight(row, action), 0)),
    );
    const total = weights.reduce((sum, each) => sum + each);
    for (const [last, outputs] of [
      ["Identity", "logits"],
      ["Softmax", "probabilities"],
    ]) {
      const agent = await loadOnnxAgent(linearModel({ shape, weight, last }), { kitchen });
      assert.deepEqual([agent.encoding, agent.outputs], [encoding, outputs]);
      for (const [action, found] of agent.probabilities(kitchen.state, 1).entries()) {
        assertClose(found, weights[action] / total, 1e-5);
      }
    }
  }
});

test("a model gives the same graph with any number of workers, and with a fixed batch of 1", async () => {
  const saved = [];
  for (const [batch, workers] of [
    ["n", 0],
    ["n", 1],
    ["n", 2],
    [1, 2],
  ]) {
    const agent = await loadOnnxAgent(linearModel({ shape: [batch, 62], weight }), { kitchen });
    const run = { env: kitchen, agents: [agent, agent], discretizer: kitchen.predicates("D11") };
    saved.push((await PolicyGraph.fit({ ...run, episodes: 6, seed: 1, workers })).save());
  }
  assert.equal(new Set(saved).size, 1);
});

test("a model that cannot be used gets an error that names the cause", async () => {
  const load =
    (changes, env = kitchen) =>
    () =>
      loadOnnxAgent(linearModel({ shape: ["n", 62], weight, ...changes }), { kitchen: env });
  await fails(load({ last: "Frobnicate" }), "invalid-file", /Frobnicate/);
  await fails(
    load({ shape: ["n", 9, 5, 20] }),
    "mismatch",
    /\[any, 9, 5, 20\].*expected \[any, 5, 4, 26\]/,
  );
  await fails(load({ width: 4 }), "invalid-file", /"out" has 4 numbers; expected 6 scores/);
  await fails(load({}, new Kitchen("tomato_bistro")), "mismatch", /tomatoes/);
  const whole = linearModel({ shape: ["n", 62], weight });
  for (const bytes of [
    whole.slice(0, 700),
    new Uint8Array(0),
    Buffer.from("version 1\noid sha256:0"),
  ]) {
    await fails(
      () => loadOnnxAgent(bytes, { kitchen }),
      "invalid-file",
      /the ONNX model could not be/,
    );
  }
  await fails(() => loadOnnxAgent("model.onnx", { kitchen }), "invalid-argument", /bytes/);
  const broken = await load({ weight: () => Number.NaN })();
  await fails(() => play({ env: kitchen, agents: [broken, broken] }), "invalid-file", /NaN/);
  assert.equal((await load({})()).probabilities(kitchen.state).length, 6);
});

test("planes may be height by width, first, or flat, and whole numbers", async () => {
  const state = "1,2,up,onion 3,1,left | 2,0,soup:oo:-1";
  const { data } = encode(state, { kitchen, encoding: "planes26" });
  const cells = [...data.keys()].map((at) => [
    Math.floor(at / 104),
    Math.floor(at / 26) % 4,
    at % 26,
  ]);
  const byRows = (x, y, plane) => (y * 5 + x) * 26 + plane;
  for (const [shape, planes, position, type] of [
    [["n", 4, 5, 26], "height-width", byRows],
    [["n", 4, 5, 26], "height-width", byRows, "uint8"],
    [["n", 520], "height-width", byRows, "int64"],
    [["n", 520], "width-height", (x, y, plane) => (x * 4 + y) * 26 + plane],
    [["n", 26, 5, 4], undefined, (x, y, plane) => (plane * 5 + x) * 4 + y],
    [[1, 26, 4, 5], "height-width", (x, y, plane) => (plane * 4 + y) * 5 + x],
  ]) {
    const bytes = onnxModel({
      nodes: [
        ["Cast", ["obs"], "floats", { to: "float" }],
        ["Flatten", ["floats"], "flat"],
        ["MatMul", ["flat", "weights"], "out"],
      ],
      tensors: { weights: matrix(520, 6, weight) },
      inputs: { obs: { shape, type } },
      outputs: { out: ["n", 6] },
    });
    const logit = (action) =>
      cells.reduce((sum, cell, at) => sum + data[at] * weight(position(...cell), action), 0);
    const found = (await loadOnnxAgent(bytes, { kitchen, planes })).probabilities(state);
    for (const action of found.keys()) {
      assertClose(Math.log(found[action] / found[0]), logit(action) - logit(0), 1e-4, `${shape}`);
    }
    if (planes)
      await fails(() => loadOnnxAgent(bytes, { kitchen }), "mismatch", new RegExp(planes));
  }
  const turned = encode(state, { kitchen, encoding: "planes26", planes: "height-width" });
  assert.deepEqual(turned.shape, [4, 5, 26]);
  assert.ok(cells.every((cell, at) => turned.data[byRows(...cell)] === data[at]));
});

test("in a square kitchen a note says that the order of the planes is a guess", async () => {
  const notesOf = async (name, shape, planes) => {
    const [notes, env] = [[], new Kitchen(name)];
    const onNote = (note) => notes.push(note);
    await loadOnnxAgent(linearModel({ shape, weight: () => 0 }), { env, planes, onNote });
    return notes.join();
  };
  assert.match(await notesOf("coordination_ring", ["n", 5, 5, 26]), /planes: "height-width"/);
  assert.equal(await notesOf("coordination_ring", ["n", 5, 5, 26], "width-height"), "");
  assert.equal(await notesOf("cramped_room", ["n", 5, 4, 26]), "");
});

test("the sample exports turn as they were made to", needsShared, async () => {
  const turns = { up: 2, down: 3, right: 1, left: 0 };
  for (const [file, options, expected, note] of [
    ["10a-chosen-action", {}, "features62 action greedy"],
    ["10a-chosen-action", { choose: "sample" }, "features62 action greedy", /nothing is sampled/],
    ["10b-unused-state-input", {}, "features62 logits sample"],
    ["10c-features96", {}, "features96 logits sample"],
    ["10d-q-values", { choose: "greedy" }, "features62 logits greedy"],
    ["10d-q-values", { outputs: "q-values" }, "features62 q-values greedy"],
    ["10d-q-values", {}, "features62 logits sample", /looks like Q-values/],
  ]) {
    const notes = [];
    const onNote = (it) => notes.push(it);
    const agent = await loadOnnxAgent(readShared(`files/${file}.onnx`), {
      kitchen,
      onNote,
      ...options,
    });
    assert.equal(`${agent.encoding} ${agent.outputs} ${agent.choose}`, expected);
    assert.match(notes.join(), note ?? /^$/);
    for (const [facing, action] of Object.entries(turns)) {
      const found = agent.probabilities(`1,2,${facing} 3,1,up |`);
      assert.equal(found.indexOf(Math.max(...found)), action, file);
      if (agent.choose === "greedy") assert.equal(found[action], 1);
    }
  }
});

test("all twenty reference models match their vectors", needsShared, async () => {
  for (const env of CLASSIC_KITCHENS.map((name) => new Kitchen(name))) {
    for (const model of ["ppo_sp", "ppo_bc", "sb3_ego", "sb3_alt"]) {
      const agent = await loadShared(model, env);
      const rows = sharedLines(`agents/${model}_${env.name}.vectors.jsonl.gz`);
      assert.equal(rows.length, 30);
      for (const { state, player, probs, logits } of rows) {
        const found = agent.probabilities(line(state), player);
        const top = probs.indexOf(Math.max(...probs));
        for (const action of found.keys()) {
          assertClose(found[action], probs[action], 1e-4, `${model} ${env.name}`);
          assertClose(
            Math.log(found[action] / found[top]),
            logits[action] - logits[top],
            1e-4,
            `${model} ${env.name}`,
          );
        }
      }
    }
  }
});

test("they score within sampling error of the 2019 simulator's figures", needsShared, async () => {
  // Mean and deviation in each kitchen, and the number of episodes behind them.
  const published = [
    [
      ["ppo_sp", "ppo_sp"],
      100,
      [
        [205.0, 33.8],
        [170.2, 14.4],
        [193.0, 12.5],
        [165.4, 24.1],
        [126.8, 18.0],
      ],
    ],
    [
      ["ppo_bc", "ppo_bc"],
      100,
      [
        [205.4, 16.0],
        [143.6, 25.2],
        [121.2, 30.6],
        [92.4, 26.5],
        [93.0, 16.7],
      ],
    ],
    [
      ["sb3_ego", "sb3_alt"],
      1500,
      [
        [204.4, 19.0],
        [399.6, 19.5],
        [135.8, 31.7],
        [213.6, 15.7],
        [0.0, 0.5],
      ],
    ],
  ];
  for (const [models, theirEpisodes, figures] of published) {
    for (const [index, [mean, sd]] of figures.entries()) {
      const env = new Kitchen(CLASSIC_KITCHENS[index]);
      const agents = await Promise.all(models.map((model) => loadShared(model, env)));
      const episodes = theirEpisodes === 100 ? 30 : 200;
      const ours = await play({ env, agents, episodes, seed: 1, workers: 2 });
      assertClose(
        ours.mean,
        mean,
        3 * sd * Math.sqrt(1 / episodes + 1 / theirEpisodes),
        `${models} ${env.name}`,
      );
    }
  }
});
