import assert from "node:assert/strict";
import { test } from "node:test";
import { PolicyGraphError, play } from "policygraph";
import { encode, loadOnnxAgent } from "policygraph/onnx";
import { Kitchen } from "policygraph/overcooked";
import { hungryModel, linearModel } from "./onnx-writer.mjs";
import { fails, inNewProcess, withMemoryOf } from "./support.mjs";

const kitchen = new Kitchen("cramped_room", { horizon: 20 });
const sound = { shape: ["n", 62], weight: (row, column) => Math.sin(row * 6 + column) / 4 };
const whole = linearModel({ ...sound, last: "Softmax" });
const load = (bytes) => loadOnnxAgent(bytes, { kitchen });
const expected = (await load(whole)).probabilities(kitchen.state);

/** A model that was open before the damage, and one that is loaded after it, both work. */
async function unharmed(work) {
  const bystander = await load(whole);
  await work();
  for (const agent of [bystander, await load(whole)]) {
    assert.deepEqual(agent.probabilities(kitchen.state), expected);
  }
}

/** The code that a file fails with, or `works` if it loads and plays. */
async function outcomeOf(bytes) {
  let agent;
  try {
    agent = await load(bytes);
    await play({ env: kitchen, agents: [agent, agent], episodes: 1, seed: 1, workers: 0 });
    return "works";
  } catch (error) {
    assert.ok(error instanceof PolicyGraphError, error.stack);
    return error.code;
  } finally {
    agent?.dispose();
  }
}

/** Whole numbers below a bound, by the minimal standard generator. */
function seeded(seed) {
  return (bound) => {
    seed = (seed * 48_271) % (2 ** 31 - 1);
    return seed % bound;
  };
}

test("a model that is cut short is refused, unless it has lost nothing that it needs", () =>
  unharmed(async () => {
    const outputsEnd = Buffer.from(whole).lastIndexOf("out") + "out".length;
    for (let length = 0; length < whole.length; length++) {
      const bytes = whole.slice(0, length);
      const outcome = await outcomeOf(bytes);
      if (outcome === "works" && length >= outputsEnd) {
        assert.deepEqual((await load(bytes)).probabilities(kitchen.state), expected);
      } else {
        assert.match(outcome, /^(invalid-file|mismatch)$/, `${length} bytes`);
      }
    }
  }));

test("a model with changed bytes is refused, or plays", (t) =>
  unharmed(async () => {
    const [below, outcomes] = [seeded(1), {}];
    for (let trial = 0; trial < 600; trial++) {
      const bytes = whole.slice();
      for (let flips = 1 + below(3); flips > 0; flips--) {
        // The weights fill the middle, and the structure lies at both ends.
        const at = [below(120), bytes.length - 1 - below(80), below(bytes.length)][below(3)];
        bytes[at] ^= below(2) ? 1 << below(8) : 1 + below(255);
      }
      const outcome = await outcomeOf(bytes);
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    }
    t.diagnostic(JSON.stringify(outcomes));
    assert.deepEqual(Object.keys(outcomes).sort(), ["invalid-file", "mismatch", "works"]);
  }));

test("absurd shapes are refused", () =>
  unharmed(async () => {
    const cases = [
      [{ input: [] }, "mismatch"],
      [{ input: ["n", 2 ** 31] }, "mismatch"],
      [{ input: Array(1000).fill(2) }, "mismatch"],
      [{ input: [2 ** 31, 62] }, "limit"],
      [{ weights: [2 ** 31, 6] }, "invalid-file"],
      [{ weights: [2 ** 62, 2 ** 62] }, "invalid-file"],
      [{ weights: [2 ** 16, 2 ** 16, 62, 6] }, "invalid-file"],
      [{ weights: [-62, -6] }, "invalid-file"],
      [{ weights: [0, 6] }, "invalid-file"],
    ];
    for (const [declared, code] of cases) {
      assert.equal(
        await outcomeOf(linearModel({ ...sound, declared })),
        code,
        JSON.stringify(declared),
      );
    }
    for (const copies of [2 ** 25, 2 ** 30 + 1, 2 ** 31 - 1, 2 ** 62, -1]) {
      await fails(() => load(hungryModel(copies)), "invalid-file", /the ONNX model could not be/);
    }
  }));

test("a model that runs out of memory gives all of it back", () => {
  // A copy takes 496 bytes, so the first model needs 24 MB, and the second 120 MB in pieces.
  const program = `
    import { loadOnnxAgent } from "policygraph/onnx";
    import { hungryModel } from "./onnx-writer.mjs";
    import { setUp } from "./support.mjs";
    const { env: kitchen } = await setUp();
    const [large, tooLarge] = [hungryModel(50_000), hungryModel(...Array(50).fill(5000))];
    for (const model of [large, tooLarge, large]) {
      console.log(await loadOnnxAgent(model, { kitchen }).then((it) => it.encoding, (it) => it.message));
    }`;
  assert.deepEqual(inNewProcess(program, withMemoryOf(64)).split("\n"), [
    "features62",
    "the ONNX model could not be run: it is damaged, or needs too much memory",
    "features62",
  ]);
});

test("a model that fails in one state still answers in others", async () => {
  const holding = kitchen.state;
  holding.players[0].held_object = { name: "onion" };
  const [before, after] = [kitchen.state, holding].map(
    (state) => encode(state, { kitchen, encoding: "features62" }).data,
  );
  const sign = after.findIndex((value, row) => value > 0 && before[row] === 0);
  // The square root of a negative number, whenever that feature is on.
  const agent = await load(
    linearModel({ ...sound, weight: (row) => (row === sign ? -1 : 0), last: "Sqrt" }),
  );
  await fails(() => agent.probabilities(holding), "invalid-file", /NaN/);
  assert.deepEqual(agent.probabilities(kitchen.state), Array(6).fill(Math.fround(1 / 6)));
});
