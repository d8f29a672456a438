// Models in the forms that training libraries export, in an environment that is no kitchen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { play } from "policygraph";
import { makeEnv } from "policygraph/envs";
import { inspectOnnxModel, loadOnnxAgent } from "policygraph/onnx";
import { Kitchen } from "policygraph/overcooked";
import { linearModel, matrix, onnxModel } from "./onnx-writer.mjs";
import { assertClose, fails, needsShared, readShared } from "./support.mjs";

const env = await makeEnv("CartPole-v1");
const FEATURES = ["cart_position", "cart_velocity", "pole_angle", "pole_spin"];
const OBSERVATIONS = Array.from({ length: 12 }, (_, row) =>
  FEATURES.map((_, column) => Math.sin(7 * row + 3 * column + 1) / 5),
);
const stateOf = (values) => Object.fromEntries(FEATURES.map((name, at) => [name, values[at]]));

/** Pushes the way that the pole leans, which keeps it up for a while. */
const weight = (row, action) => (action ? 1 : -1) * [0.2, -0.5, 6, 0.1][row];
const dot = (values, action) => values.reduce((sum, it, row) => sum + it * weight(row, action), 0);
const logitsOf = (values) => [dot(values, 0), dot(values, 1)];
const softmax = (logits) =>
  logits.map((each) => 1 / logits.reduce((sum, other) => sum + Math.exp(other - each), 0));
const int64 = (shape) => ({ shape, type: "int64" });

/** Its `nodes` go on from `logits`. */
function policyModel({ nodes = [], tensors, inputs, outputs = { out: {} }, opset }) {
  return onnxModel({
    nodes: [["MatMul", ["obs", "weights"], "logits"], ...nodes],
    tensors: { weights: matrix(4, 2, weight), ...tensors },
    inputs: inputs ?? { obs: ["n", 4] },
    outputs,
    opset,
  });
}

/** Greedily by default, and otherwise by the logits, unless it has only its action to give. */
async function assertPlaysBy(bytes, outputs, logits = logitsOf, options = {}) {
  const greedy = await loadOnnxAgent(bytes, { env, ...options });
  const sampling = await loadOnnxAgent(bytes, { env, ...options, choose: "sample" });
  assert.deepEqual(
    [greedy.encoding, greedy.choose, sampling.outputs],
    ["features", "greedy", outputs],
  );
  for (const values of OBSERVATIONS) {
    const shares = softmax(logits(values));
    const best = shares[0] >= shares[1] ? [1, 0] : [0, 1];
    assert.deepEqual(greedy.probabilities(stateOf(values)), best);
    const [found] = sampling.probabilities(stateOf(values));
    assertClose(found, outputs === "action" ? best[0] : shares[0], 1e-5);
  }
}

const ARGMAX = ["ArgMax", ["logits"], "best", { axis: -1, keepdims: 0 }];
const SOFTMAX = ["Softmax", ["logits"], "shares"];
const VALUE = ["ReduceMax", ["logits"], "value", { axes: [1] }];
const UNIFORM = ["RandomUniformLike", ["logits"], "uniform"];
const EXPONENTIAL = [UNIFORM, ["Log", ["uniform"], "log"], ["Neg", ["log"], "exponential"]];
const cast = (from, to) => ["Cast", [from], "out", { to }];
const argmaxOf = (from) => ["ArgMax", [from], "out", { axis: 1, keepdims: 0 }];

const EXPORTS = {
  logits: ["logits", { outputs: { logits: ["n", 2] } }],
  "log-probabilities": ["logits", { nodes: [["LogSoftmax", ["logits"], "out"]] }],
  "a value, then probabilities": [
    "probabilities",
    { nodes: [VALUE, SOFTMAX], outputs: { value: ["n", 1], shares: ["n", 2] } },
  ],
  "a value, then the action": [
    "action",
    { nodes: [VALUE, ARGMAX], outputs: { value: ["n", 1], best: int64(["n"]) } },
  ],
  "the action, then logits": [
    "logits",
    { nodes: [ARGMAX], outputs: { best: int64(["n"]), logits: ["n", 2] } },
  ],
  "two critics, then the policy": [
    "logits",
    { nodes: [["Neg", ["logits"], "critics"]], outputs: { critics: ["n", 2], logits: ["n", 2] } },
  ],
  "the action as a column of floats": [
    "action",
    { nodes: [["ArgMax", ["logits"], "best", { axis: 1 }], cast("best", "float")] },
  ],
  "the action as int32, by a threshold": [
    "action",
    {
      nodes: [
        ["Gather", ["logits", "one"], "right", { axis: 1 }],
        ["Greater", ["right", "zero"], "is_right"],
        cast("is_right", "int32"),
        VALUE,
      ],
      tensors: { one: { type: "int64", data: [1] }, zero: { data: [0] } },
      outputs: { value: ["n", 1], out: { shape: ["n"], type: "int32" } },
    },
  ],
  "a draw from Multinomial": ["logits", { nodes: [["Multinomial", ["logits"], "out"]] }],
  "a draw by Gumbel noise": [
    "logits",
    {
      nodes: [
        ...EXPONENTIAL,
        ["Log", ["exponential"], "noise"],
        ["Sub", ["logits", "noise"], "noisy"],
        argmaxOf("noisy"),
      ],
    },
  ],
  "a draw by exponential noise": [
    "probabilities",
    {
      nodes: [
        SOFTMAX,
        ...EXPONENTIAL,
        ["Div", ["shares", "exponential"], "noisy"],
        argmaxOf("noisy"),
      ],
    },
  ],
  "a draw by cumulative sums": [
    "probabilities",
    {
      nodes: [
        SOFTMAX,
        VALUE,
        ["RandomUniformLike", ["value"], "uniform"],
        ["CumSum", ["shares", "one"], "sums"],
        ["Less", ["uniform", "sums"], "is_past"],
        ["Cast", ["is_past"], "flags", { to: "float" }],
        argmaxOf("flags"),
      ],
      tensors: { one: { type: "int64", data: [1] } },
    },
  ],
  "another output with an unknown operator": [
    "logits",
    { nodes: [["Frobnicate", ["logits"], "out"]], outputs: { out: {}, logits: ["n", 2] } },
  ],
  "an input that is only handed back": [
    "logits",
    {
      nodes: [["Identity", ["state_ins"], "state_outs"]],
      inputs: { state_ins: ["n", 2], obs: ["n", 4] },
      outputs: { state_outs: ["n", 2], logits: ["n", 2] },
    },
  ],
  "an input that is multiplied by zero": [
    "logits",
    {
      nodes: [
        ["Mul", ["memory", "zero"], "nothing"],
        ["Add", ["logits", "nothing"], "out"],
      ],
      tensors: { zero: { data: [0] } },
      inputs: { memory: ["n", 1], obs: ["n", 4] },
    },
  ],
  "an input whose weights are all zero": [
    "logits",
    {
      nodes: [["Gemm", ["memory", "zeros", "logits"], "out"]],
      tensors: { zeros: matrix(3, 2, () => 0) },
      inputs: { memory: ["n", 3], obs: ["n", 4] },
    },
  ],
  "an input that only the value reads": [
    "logits",
    {
      nodes: [["ReduceMax", ["world"], "value", { axes: [1] }]],
      inputs: { world: ["n", 9], obs: ["n", 4] },
      outputs: { value: ["n", 1], logits: ["n", 2] },
    },
  ],
  "an idle Dropout": [
    "logits",
    {
      nodes: [
        ["Dropout", ["logits"], "kept"],
        ["Dropout", ["kept", "ratio", "training"], "out"],
      ],
      tensors: { ratio: { data: [0.5] }, training: { type: "bool", data: [0] } },
    },
  ],
};

for (const [form, [outputs, parts]] of Object.entries(EXPORTS)) {
  test(`a model with ${form} plays by its policy`, () =>
    assertPlaysBy(policyModel(parts), outputs));
}

test("any batch, or none, and float64 give the same episodes", async () => {
  const outputs = { logits: {} };
  const doubles = { weights: { ...matrix(4, 2, weight), type: "double" } };
  const forOneRow = [["Reshape", ["logits", "row"], "out"]];
  const returns = [];
  for (const parts of [
    ...[["n", 4], [1, 4], [3, 4], [4], ["n", 1, 4], ["n", "m"], {}].map((obs) => ({
      inputs: { obs },
      outputs,
    })),
    { inputs: { obs: { shape: ["n", 4], type: "double" } }, tensors: doubles, outputs },
    { nodes: forOneRow, tensors: { row: { ...int64([2]), data: [1, 2] } } },
    { nodes: [["ArgMax", ["logits"], "out", { keepdims: 0 }]], inputs: { obs: [4] } },
  ]) {
    const bytes = policyModel(parts);
    assert.equal((await inspectOnnxModel(bytes)).env, "CartPole-v1");
    const agents = [await loadOnnxAgent(bytes, { env })];
    returns.push((await play({ env, agents, episodes: 4, seed: 1, workers: 0 })).returns);
  }
  const act = (state) =>
    Number(
      dot(
        FEATURES.map((name) => state[name]),
        1,
      ) > 0,
    );
  const expected = await play({ env, agents: [{ act }], episodes: 4, seed: 1 });
  assert.ok(new Set(expected.returns).size > 1);
  for (const each of returns) assert.deepEqual(each, expected.returns);
});

test("a model that draws its action follows our seed, with any number of workers", async () => {
  const returns = [];
  for (const [form, workers] of [
    ["logits", 0],
    ["a draw from Multinomial", 0],
    ["a draw from Multinomial", 2],
  ]) {
    const agent = await loadOnnxAgent(policyModel(EXPORTS[form][1]), { env, choose: "sample" });
    returns.push((await play({ env, agents: [agent], episodes: 12, seed: 1, workers })).returns);
  }
  assert.ok(new Set(returns[0]).size > 1);
  for (const each of returns) assert.deepEqual(each, returns[0]);
});

test("among equal scores the first action is taken, as ONNX specifies", async () => {
  const tensors = { weights: matrix(4, 2, () => 1), actions: { ...int64([2]), data: [0, 1] } };
  for (const last of [cast("best", "int64"), ["Gather", ["actions", "best"], "out"]]) {
    await assertPlaysBy(policyModel({ nodes: [ARGMAX, last], tensors }), "action", () => [0, 0]);
  }
});

test("Conv and MaxPool need no strides", async () => {
  const bytes = onnxModel({
    nodes: [
      ["Reshape", ["obs", "line"], "image"],
      ["Conv", ["image", "kernel"], "mixed"],
      ["MaxPool", ["mixed"], "pooled", { kernel_shape: [1, 2] }],
      ["Flatten", ["pooled"], "out"],
    ],
    tensors: {
      line: { ...int64([4]), data: [-1, 1, 1, 4] },
      kernel: { shape: [1, 1, 1, 2], data: [3, -2] },
    },
    inputs: { obs: ["n", 4] },
    outputs: { out: ["n", 2] },
  });
  await assertPlaysBy(bytes, "logits", (values) => {
    const mixed = [0, 1, 2].map((at) => 3 * values[at] - 2 * values[at + 1]);
    return [Math.max(mixed[0], mixed[1]), Math.max(mixed[1], mixed[2])];
  });
});

test("SAME_LOWER pads at the start, or is refused", async () => {
  const convolving = (strides) =>
    policyModel({
      nodes: [
        ["Reshape", ["logits", "line"], "image"],
        ["Conv", ["image", "kernel"], "out", { auto_pad: { text: "SAME_LOWER" }, strides }],
      ],
      tensors: {
        line: { ...int64([4]), data: [-1, 1, 1, 2] },
        kernel: { shape: [1, 1, 1, 2], data: [3, -2] },
      },
    });
  await assertPlaysBy(convolving([1, 1]), "logits", (values) => {
    const [left, right] = logitsOf(values);
    return [-2 * left, 3 * left - 2 * right];
  });
  await fails(() => loadOnnxAgent(convolving([2, 1]), { env }), "invalid-file", /SAME_LOWER/);
});

test("Mish and Selu follow their definitions", async () => {
  for (const [operator, activate] of [
    ["Mish", (x) => x * Math.tanh(Math.log1p(Math.exp(x)))],
    ["Selu", (x) => 1.050701 * (x > 0 ? x : 1.673263 * Math.expm1(x))],
  ]) {
    const bytes = policyModel({ nodes: [[operator, ["logits"], "out"]], opset: 18 });
    await assertPlaysBy(bytes, "logits", (values) => logitsOf(values).map(activate));
  }
});

test("Softmax runs over all later axes until opset 13, and over one from then on", async () => {
  const whole = (values) => softmax(values).slice(0, 2);
  for (const [opset, attributes, firstRow] of [
    [11, {}, whole],
    [11, { axis: 1 }, whole],
    [13, {}, (values) => softmax(values.slice(0, 2))],
    [13, { axis: 1 }, ([a, b, c, d]) => [softmax([a, c])[0], softmax([b, d])[0]]],
  ]) {
    const bytes = onnxModel({
      nodes: [
        ["Reshape", ["obs", "square"], "rows"],
        ["Softmax", ["rows"], "shares", attributes],
        ["Gather", ["shares", "zero"], "out", { axis: 1 }],
      ],
      tensors: { square: { ...int64([3]), data: [-1, 2, 2] }, zero: { type: "int64", data: [0] } },
      inputs: { obs: ["n", 4] },
      outputs: { out: ["n", 2] },
      opset,
    });
    await assertPlaysBy(bytes, "logits", firstRow, { outputs: "logits" });
  }
});

test("weights in a second file are taken, or asked for by name", async () => {
  const { shape, data } = matrix(4, 2, weight);
  const file = Float32Array.of(9, ...data, 9);
  const weights = { shape, external: { location: "model.onnx.data", offset: 4, length: 32 } };
  const bytes = policyModel({ tensors: { weights }, outputs: { logits: {} } });
  for (const externalData of [file, { "model.onnx.data": file }]) {
    await assertPlaysBy(bytes, "logits", logitsOf, { externalData });
  }
  await assertPlaysBy((await inspectOnnxModel(bytes, { externalData: file })).bytes, "logits");
  for (const [externalData, code, message] of [
    [undefined, "invalid-file", /"model.onnx.data".*external_data=False/],
    [{ "other.data": file }, "invalid-file", /"model.onnx.data".*external_data=False/],
    [file.slice(0, 5), "invalid-file", /has 20 bytes, and lacks the weights "weights"/],
    ["model.onnx.data", "invalid-argument", /^externalData is/],
  ]) {
    await fails(() => loadOnnxAgent(bytes, { env, externalData }), code, message);
  }
});

test("a model that would be played wrongly is refused, with the cause", async () => {
  const noisy = (noise) => [noise, ["Add", ["logits", noise[2]], "noisy"], argmaxOf("noisy")];
  for (const [parts, code, message] of [
    [
      {
        nodes: [["Add", ["logits", "hidden"], "out"]],
        inputs: { hidden: ["n", 2], obs: ["n", 4] },
      },
      "invalid-file",
      /depend on "hidden"; expected only the observation, "obs"/,
    ],
    [{ nodes: noisy(UNIFORM) }, "invalid-file", /random numbers with RandomUniformLike/],
    [{ nodes: noisy(["RandomNormalLike", ["logits"], "normal"]) }, "mismatch", /continuous/],
    [
      {
        nodes: [["Dropout", ["logits", "ratio", "training"], "out"]],
        tensors: { ratio: { data: [0.5] }, training: { type: "bool", data: [1] } },
      },
      "invalid-file",
      /Dropout is on/,
    ],
    [
      { nodes: [VALUE], outputs: { value: {} } },
      "mismatch",
      /"value" has 1 number; for CartPole-v1/,
    ],
    [
      { nodes: [["Tanh", ["logits"], "mean_action"]], outputs: { mean_action: {} } },
      "mismatch",
      /continuous actions/,
    ],
    [
      { nodes: [argmaxOf("logits")], tensors: { weights: matrix(4, 3, weight) } },
      "mismatch",
      /chooses among 3 actions/,
    ],
  ]) {
    await fails(() => loadOnnxAgent(policyModel(parts), { env }), code, message);
    await fails(() => inspectOnnxModel(policyModel(parts)), code, message);
  }
});

test("an action that is out of range in some state is an error there", async () => {
  const bytes = policyModel({
    nodes: [VALUE, ["Div", ["value", "large"], "part"], ["Floor", ["part"], "out"]],
    tensors: { large: { data: [10] } },
  });
  const agent = await loadOnnxAgent(bytes, { env });
  assert.equal(agent.act(stateOf([0, 0, 2, 0])), 1);
  await fails(() => agent.act(stateOf([0, 0, 4, 0])), "invalid-file", /\[2.0\].* 0 to 1/);
});

test("a model for another environment is told which one it fits", async () => {
  const kitchen = new Kitchen("cramped_room");
  const model = (size, width, declared) =>
    linearModel({ shape: ["n", size], width, weight: () => 1, declared });
  for (const [bytes, fits, other, message] of [
    [model(4, 2), "CartPole-v1", kitchen, /for this kitchen.* It fits CartPole-v1$/],
    [model(2, 3), "MountainCar-v0", env, /expected \[any, 4\]. It fits MountainCar-v0$/],
    [model(8, 4, { input: ["n", "m"] }), "LunarLander-v3", env, /It fits LunarLander-v3$/],
    [model(96, 6), "kitchen", env, /It fits a kitchen$/],
  ]) {
    assert.equal((await inspectOnnxModel(bytes)).env, fits);
    await fails(() => loadOnnxAgent(bytes, { env: other }), "mismatch", message);
  }
});

test("the options are checked", async () => {
  const bytes = policyModel({ outputs: { logits: {} } });
  for (const [options, code, message] of [
    [{}, "invalid-argument", /^env is undefined/],
    [{ env, choose: "best" }, "invalid-argument", /^choose is "best"/],
    [{ env, planes: "height-width" }, "invalid-argument", /none outside a kitchen/],
    [{ env, outputs: "action" }, "mismatch", /expected the chosen action/],
  ]) {
    await fails(() => loadOnnxAgent(bytes, options), code, message);
  }
});

test("each of the Zoo's agents finds its environment, or the cause", needsShared, async () => {
  const inspect = (name) => inspectOnnxModel(readShared(`gymnasium/agents/${name}.onnx`));
  for (const [name, id] of [
    ["ppo_cartpole", "CartPole-v1"],
    ["ppo_mountaincar", "MountainCar-v0"],
    ["ppo_lunarlander", "LunarLander-v3"],
    ["a2c_lunarlander", "LunarLander-v3"],
  ]) {
    assert.equal((await inspect(name)).env, id);
  }
  for (const [name, message] of [
    ["ppo_acrobot", /\[any, 6\], as for Acrobot/],
    ["ppo_pendulum", /\[any, 3\], as for Pendulum/],
    ["ppo_lunarlander_continuous", /has 2 numbers; for LunarLander-v3, expected 4.*continuous/],
  ]) {
    await fails(() => inspect(name), "mismatch", message);
  }
});
