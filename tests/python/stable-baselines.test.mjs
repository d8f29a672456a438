// The real Stable-Baselines3: the manual's recipe for exporting an agent, and the recorders.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { makeEnv } from "policygraph/envs";
import { loadOnnxAgent } from "policygraph/onnx";
import { installPythonTools } from "../../scripts/lib/test-tools.mjs";
import { examplesIn, root } from "../examples.mjs";
import { temporaryFolder } from "../package/support.mjs";
import { pythonEnv } from "./support.mjs";

const FEATURES = ["cart_position", "cart_velocity", "pole_angle", "pole_spin"];
const withTorch = process.env.POLICYGRAPH_SB3_PYTHON;
const needsTorch = { skip: !withTorch && "it needs POLICYGRAPH_SB3_PYTHON" };

test("the recipe is Python", (context) => {
  const python = installPythonTools();
  if (!python) return context.skip("it needs Python 3.11 or later");
  const input = examplesIn("docs/onnx.md", "python");
  execFileSync(python, ["-c", "import ast, sys; ast.parse(sys.stdin.read())"], { input });
});

for (const algorithm of ["PPO", "DQN"]) {
  test(`${algorithm} behind VecNormalize acts as it does in Python`, needsTorch, async () => {
    const cwd = temporaryFolder();
    const python = (...args) => execFileSync(withTorch, args, { cwd, stdio: "pipe" });
    const steps = JSON.parse(python(join(root, "tests/python/train_with_sb3.py"), algorithm));
    python("-c", examplesIn("docs/onnx.md", "python").replace("PPO.load", `${algorithm}.load`));
    const env = await makeEnv("CartPole-v1");
    const agent = await loadOnnxAgent(readFileSync(join(cwd, "model.onnx")), { env });
    const act = ({ observation }) =>
      agent.act(Object.fromEntries(FEATURES.map((name, at) => [name, observation[at]])));
    const expected = steps.map(({ action }) => action);
    assert.equal(new Set(expected).size, 2);
    assert.deepEqual(steps.map(act), expected);
  });
}

test("the recorders take a VecEnv in its own loops", needsTorch, () => {
  const script = join(root, "tests/python/record_with_sb3.py");
  execFileSync(withTorch, [script], { env: pythonEnv(), stdio: "pipe" });
});
