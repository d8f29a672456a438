// The reference files of logs that other tools write, and binary tables.

import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { test } from "node:test";
import { constants, gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import {
  identifyFile,
  inspectTraces,
  PolicyGraph,
  PolicyGraphError,
  TraceSample,
} from "policygraph";
import { fails, needsShared, readShared, seeded } from "./support.mjs";

const sum = (numbers) => numbers.reduce((total, it) => total + it, 0);
const file = (name) => readShared(`files/${name}`);

async function read(input, options) {
  const notes = [];
  const graph = await PolicyGraph.fromTraces(input, { ...options, onNote: (it) => notes.push(it) });
  return { ...JSON.parse(graph.save()), graph, notes };
}

test("each reference log gives its right values", needsShared, async (context) => {
  const remedies = { "07a-no-header.csv": { columns: { action: 3, reward: 4, terminated: 5 } } };
  for (const [name, expected] of Object.entries(JSON.parse(file("expected.json")))) {
    if (expected.kind > 7 || name.endsWith(".hdf5")) continue;
    await context.test(name, async () => {
      const [bytes, options] = [file(name), remedies[name] ?? {}];
      const { graph, vocabulary, nodes } = await read(bytes, options);
      assert.equal(await identifyFile(bytes, name), "traces");
      assert.equal(graph.stats.decisions, expected.decisions);
      assert.equal(graph.stats.episodes, expected.episodes ?? 1);
      assert.equal(graph.stats.sequences, expected.episodes ?? 1);
      const total = ({ name }, action) => [name, sum(nodes.map((it) => it.decisions[action]))];
      assert.deepEqual(Object.fromEntries(vocabulary.actions.map(total)), expected.actions);
      const isChat = name.includes("tool-calls");
      assert.deepEqual(
        vocabulary.variables.map((it) => it.name),
        isChat ? ["previous_tool", "previous_result", "repeats"] : expected.state,
      );
      const report = await inspectTraces(bytes, options);
      assert.equal((await read(bytes, report)).graph.save(), graph.save());

      const rule = /when (\S+) >= 0.25.*: (\d+) of (\d+) at or above, (\d+) of (\d+)/.exec(
        expected.rule,
      );
      if (!rule) return;
      const [, column, ...counts] = rule;
      const cut = await read(bytes, {
        columns: { ...options.columns, state: [column] },
        cuts: { [column]: [0.25] },
      });
      const [below, above] = cut.nodes.map((it) => it.decisions);
      assert.deepEqual([above[1], sum(above), below[1], sum(below)], counts.map(Number));
    });
  }
});

test("the reference logs with crashes and times", needsShared, async () => {
  const crashed = await read(file("11a-crashed.csv"));
  assert.equal(crashed.graph.stats.decisions, 199);
  assert.deepEqual(crashed.notes, ["Skipped the last row, on line 201: it is cut off."]);
  const doors = async (name) => {
    const { vocabulary, nodes, edges } = await read(file(name));
    const door = (node) => vocabulary.variables[0].values[nodes[node].state[0]].name;
    return edges.map(([from, , to]) => `${door(from)} > ${door(to)}`);
  };
  assert.deepEqual(await doors("11b-newest-first.csv"), ["locked > unlocked", "unlocked > open"]);
  assert.deepEqual(await doors("11c-date-step.csv"), ["locked > open"]);
  const { graph } = await read(file("05c-tool-calls.jsonl"));
  assert.match(graph.when("retry").text, /retry when previous result is error \(100% of 26/);
  await fails(() => read(file("06c-dataset.hdf5")), "invalid-file", /HDF5.*h5py.*from_traces/);
  await fails(() => read(file("07a-no-header.csv")), "invalid-file", /no header.*by number/);
});

test("a binary table may be a stream or a Blob, and reports its bytes", needsShared, async () => {
  for (const bytes of [file("06a-arrays.npz"), file("06b-steps.parquet")]) {
    const [expected, reports] = [(await read(bytes)).graph.save(), []];
    const options = { workers: 1, onProgress: (it) => reports.push(it) };
    for (const input of [
      new Blob([bytes]),
      Readable.from([bytes.subarray(0, 2), bytes.subarray(2)]),
    ]) {
      assert.equal((await read(input, options)).graph.save(), expected);
      assert.deepEqual(reports.at(-1), { done: bytes.length, total: bytes.length });
    }
    await fails(() => read(bytes.subarray(0, -99)), "invalid-file", /damaged or cut short/);
  }
  const flag = { columns: { truncated: "frame_index" } };
  await fails(() => read(file("06b-steps.parquet"), flag), "invalid-file", /^row 3, column "frame/);
});

test("a damaged binary table is read or refused, and never crashes", needsShared, async () => {
  const draw = seeded(1);
  for (const name of ["06a-arrays.npz", "06b-steps.parquet"]) {
    let refused = 0;
    for (let round = 0; round < 150; round++) {
      const bytes = Buffer.from(file(name));
      // Both formats keep their index at the end.
      bytes[round % 2 ? draw(bytes.length) : bytes.length - 1 - draw(1200)] = draw(256);
      const error = await read(bytes).then(
        ({ graph }) => graph.dispose(),
        (thrown) => thrown,
      );
      refused += Number(error !== undefined);
      assert.ok(!error || (error instanceof PolicyGraphError && error.code !== "internal"), error);
    }
    assert.ok(refused > 10, `${refused} of ${name} refused`);
  }
});

test("an array's claims are checked before anything is made of them", async () => {
  const npy = (shape, type = "<f8") => {
    const header = `{'descr': '${type}', 'fortran_order': False, 'shape': (${shape}), }\n`;
    const start = Buffer.from(`\x93NUMPY\x01\0${String.fromCharCode(header.length)}\0`, "latin1");
    return Buffer.concat([start, Buffer.from(header), Buffer.alloc(48)]);
  };
  assert.equal((await read(npy("3, 2"), { columns: { action: 1 } })).graph.stats.decisions, 3);
  await fails(() => read(npy("999999999999, 2")), "invalid-file", /cut short/);
  await fails(() => read(npy("999999999999, 0")), "invalid-file", /expected a row of numbers/);
  const archive = Buffer.from(
    zipSync({ "obs.npy": npy("3,", "|O"), "actions.npy": npy("3,") }, { level: 0 }),
  );
  await fails(() => read(archive), "invalid-file", /"obs": .* Python objects/);
  // The unpacked size, in the archive's index.
  archive.writeUInt32LE(2 ** 30 + 1, archive.indexOf("PK\x01\x02") + 24);
  await fails(() => read(archive), "limit", /1 GiB/);
});

test("gzip or a character that is cut off keeps the whole rows", async () => {
  const rows = Array.from({ length: 500 }, (_, row) => `${row},é${row % 7},${10 + (row % 3)}\n`);
  const whole = `step,x,action\n${rows.join("")}`;
  const expected = (await read(whole)).graph.save();
  const flushed = (text) => gzipSync(text, { finishFlush: constants.Z_SYNC_FLUSH });
  for (const input of [
    flushed(whole),
    flushed(`${whole}500,é1,1`),
    gzipSync(whole).subarray(0, -3),
    Buffer.concat([gzipSync(whole), gzipSync("more").subarray(0, 5)]),
    Buffer.from(`${whole}500,é`).subarray(0, -1),
  ]) {
    const { graph, notes } = await read(input);
    assert.equal(graph.save(), expected);
    assert.match(notes[0], /cut off\.$/);
    assert.match((await inspectTraces(input)).notes[0], /cut off\.$/);
  }
  await fails(() => PolicyGraph.fromPgeon({ gram: flushed(whole) }), "invalid-file", /cut short/);
});

test("a question may spell an accent as the log did", async () => {
  const [place, action] = ["café", "arrêter"].map((it) => it.normalize("NFD"));
  const { graph } = await read(`place,action\n${place},${action}\n`, {
    actions: { [action]: "stop" },
  });
  assert.equal(graph.what({ place }).text, graph.what({ place: "café" }).text);
  assert.match(graph.when(action).text, /stop/);
});

test("a sample is of the episodes that it was read with", async () => {
  const log = `episode,x,action\n${[0, 1, 2, 3].map((it) => `${it},a,go\n${it},b,stop\n`).join("")}`;
  const episodes = { from: 1, to: 2 };
  const sample = await TraceSample.read(log, { episodes });
  const report = sample.inspect();
  assert.deepEqual(
    [report.episodes, report.rows, report.guessed],
    [episodes, 4, ["action", "episode"]],
  );
  assert.equal((await read(log, report)).graph.stats.episodes, 2);
  await fails(
    () => sample.inspect({ episodes: { from: 0 } }),
    "invalid-argument",
    /other episodes/,
  );
  for (const [options, message] of [
    [{ episodes: { from: 2, to: 1 } }, /^episodes\.to is 1/],
    [{ episodes: [1, 2] }, /^episodes is an array/],
    [{ episodes: { from: 9 } }, /expected some of 0 to 3$/],
    [{ observed: "later" }, /^observed is "later"/],
  ]) {
    await fails(() => read(log, options), "invalid-argument", message);
  }
});
