// `learn`, `define` and `discretizer` for logs, through the bindings. tests/engine has the counts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { inspectTraces, PolicyGraph, TraceSample } from "policygraph";
import { loadAgent, makeEnv } from "policygraph/envs";
import { fails, needsShared, readShared } from "./support.mjs";

const read = (name) =>
  readFileSync(new URL(`../../data/traces/${name}.csv`, import.meta.url), "utf8");
const saved = async (input, options) => (await PolicyGraph.fromTraces(input, options)).save();
const csv = read("cartpole").split("\n", 2000).join("\n");

// A later name comes first in the alphabet, so their order must be kept.
const define = { tilt: "pole_angle + 0.3 * pole_angular_velocity", leans: "tilt > 0" };
const OPTIONS = [
  { learn: { maxStates: 4 } },
  { define, columns: { ignore: ["tilt"] } },
  { define, cuts: { tilt: [-0.1, 0.1] }, columns: { state: [] } },
  { define, learn: true },
];

test("streams, JSON, workers and a report give the same graph", async () => {
  const [names, ...rows] = csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const record = (row) => JSON.stringify(Object.fromEntries(names.map((it, at) => [it, row[at]])));
  for (const options of OPTIONS) {
    const expected = await saved(csv, options);
    assert.equal(JSON.parse(expected).version, 2);
    assert.equal(await saved(Readable.from([gzipSync(csv)]), options), expected);
    assert.equal(await saved(rows.map(record).join("\n"), options), expected);
    assert.equal(await saved(csv, { ...options, workers: 1 }), expected);
    const report = JSON.parse(JSON.stringify(await inspectTraces(csv, options)));
    assert.equal(await saved(csv, report), expected);

    const discretizer = PolicyGraph.load(expected);
    const again = await PolicyGraph.fromTraces(csv, { discretizer, workers: 1 });
    assert.deepEqual([again.vocabulary, again.stats], [discretizer.vocabulary, discretizer.stats]);
    assert.equal(await saved(csv, await inspectTraces(csv, { discretizer })), again.save());
  }
  assert.equal(await saved(csv, { learn: false, define: {} }), await saved(csv));
});

test("a sample gives advice that keeps the definitions, and observations", async () => {
  const whole = read("cartpole");
  const sample = await TraceSample.read(whole);
  const { add } = sample.advise({ define: { far: "abs(cart_position)" }, columns: { state: [] } });
  const better = await PolicyGraph.fromTraces(whole, add[0].settings);
  assert.deepEqual(
    better.vocabulary.variables.map((it) => it.name),
    [add[0].column, "far"],
  );

  const { actionNames, ...observations } = sample.observations({ learn: true });
  assert.deepEqual(actionNames, ["0", "1"]);
  assert.deepEqual(
    observations,
    (await PolicyGraph.fromTraces(whole, { learn: true })).observations,
  );
});

test("a log counts by the cuts, words and actions of a graph from play", async () => {
  const env = await makeEnv("CartPole-v1");
  const discretizer = env.predicates({ pole_angle: [0] });
  const agents = [await loadAgent("ppo", env)];
  const played = await PolicyGraph.fit({ env, agents, discretizer, episodes: 2, seed: 1 });
  const logged = await PolicyGraph.fromTraces(csv, { discretizer: played });
  assert.deepEqual(logged.vocabulary, played.vocabulary);
  const plain = await PolicyGraph.fromTraces(csv, {
    columns: { state: ["pole_angle"] },
    cuts: { pole_angle: [0] },
  });
  const shares = (graph) => graph.what({ pole_angle: 1 }).actions.map((it) => it.probability);
  assert.deepEqual(shares(logged), shares(plain));
  assert.equal(
    played.merge(logged).stats.decisions,
    played.stats.decisions + plain.stats.decisions,
  );
});

test("learning can be cancelled after the last byte is read", async () => {
  const controller = new AbortController();
  const rows = Array.from({ length: 30_000 }, (_, it) => {
    const [x, y] = [Math.sin(it), Math.sin(1.7 * it)];
    return `${x},${y},${Math.floor(9 * Math.hypot(x, y))}\n`;
  });
  async function* log() {
    yield `x,y,action\n${rows.join("")}`;
    setTimeout(() => controller.abort());
  }
  const options = { learn: { maxStates: 256 }, signal: controller.signal };
  await fails(() => saved(log(), options), "cancelled");
});

test("the options are checked", async () => {
  const discretizer = await PolicyGraph.fromTraces(csv);
  for (const [options, code, message] of [
    [{ learn: 32 }, "invalid-argument", /^learn is 32; expected true, or/],
    [{ learn: { states: 4 } }, "invalid-argument", /"states"; expected one of/],
    [{ learn: { maxStates: 257 } }, "invalid-argument", /maxStates is 257; .* from 2 to 256/],
    [{ define: "abs(x)" }, "invalid-argument", /^define is "abs\(x\)"/],
    [{ define: { speed: (it) => it } }, "invalid-argument", /^define.speed is .*an expression/],
    [{ define: { speed: "abs(v)" } }, "unknown-predicate", /^define.speed: character 5: /],
    [{ discretizer: discretizer.save() }, "invalid-argument", /expected a PolicyGraph/],
    [{ discretizer, learn: true }, "invalid-argument", /expected no `learn`/],
    [{ discretizer, cuts: { pole_angle: [7] } }, "invalid-argument", /expected no `cuts`/],
  ]) {
    await fails(() => saved(csv, options), code, message);
  }
  await fails(() => saved(read("taxi"), { discretizer }), "mismatch", /needs the column/);
});

test("64 states agree with 85% of both landers' held-out decisions", needsShared, async () => {
  for (const agent of ["ppo", "a2c"]) {
    const log = gunzipSync(readShared(`gymnasium/logs/${agent}_lunarlander.csv.gz`));
    const { fidelity, learned } = await inspectTraces(log, { learn: { maxStates: 64 } });
    assert.ok(
      learned.states <= 64 && fidelity.agreement >= 0.85,
      `${agent}: ${fidelity.agreement}`,
    );
  }
});
