// Recording runs that are killed, as the readers in Node and in Python see them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { PolicyGraph } from "policygraph";
import { root } from "../examples.mjs";
import { temporaryFolder } from "../package/support.mjs";
import { interpreter, needsPython, pythonEnv, pythonIn } from "./support.mjs";

const SAVE = `import json, sys, policygraph as pg
print(json.dumps({it: pg.PolicyGraph.from_traces(it).save() for it in sys.argv[1:]}))`;

describe("the recorders", needsPython, () => {
  const cwd = temporaryFolder();
  const [python, script] = [pythonIn(cwd), join(root, "tests/python/run_until_killed.py")];
  const read = (name) => readFileSync(join(cwd, name));

  async function killedAfter(file, kind, steps) {
    const options = { cwd, env: pythonEnv(), stdio: ["pipe", "pipe", "inherit"] };
    const run = spawn(interpreter, [script, file, kind, steps], options);
    const exit = once(run, "exit");
    await Promise.race([once(run.stdout, "data"), exit]);
    assert.ok(run.kill("SIGKILL"), "it ended by itself");
    await exit;
    return PolicyGraph.fromTraces(read(file));
  }

  for (const [suffix, mostLost] of [
    ["csv", 0],
    ["csv.gz", 31],
  ]) {
    test(`a killed run leaves a ${suffix} that opens, and lacks ${mostLost} rows at most`, async () => {
      const saved = {};
      for (const [kind, steps, decisions] of [
        ["long", 1, 1],
        ["long", 1000, 1000],
        ["short", 510, 500],
        ["vector", 510, 2000],
      ]) {
        const file = `${kind}-${steps}.${suffix}`;
        const graph = await killedAfter(file, kind, steps);
        saved[file] = graph.save();
        assert.ok(graph.stats.decisions >= Math.max(1, decisions - mostLost), kind);
        for (const obs of steps === 1 ? [0] : [0, 1, 2]) {
          const [{ action, probability }] = graph.what({ obs }).actions;
          assert.deepEqual([action, probability], [String(11 * obs + 1), 1], kind);
        }
      }
      assert.deepEqual(JSON.parse(python("-c", SAVE, ...Object.keys(saved))), saved);
    });
  }
});
