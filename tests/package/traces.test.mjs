import assert from "node:assert/strict";
import { createReadStream, openAsBlob, readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { inspectTraces, PolicyGraph, TraceSample } from "policygraph";
import { checkLayout, Kitchen } from "policygraph/overcooked";
import { assertClose, fails } from "./support.mjs";

const path = (name) => new URL(`../../data/traces/${name}.csv`, import.meta.url);
const read = (name) => readFileSync(path(name), "utf8");
const saved = async (input, options) => (await PolicyGraph.fromTraces(input, options)).save();
const utf16 = (text) => Buffer.from(text, "utf16le");

async function* byteByByte(bytes) {
  for (const byte of bytes) yield Uint8Array.of(byte);
}

/** More rows than the sample holds. */
function longLog(episodes = 600) {
  const row = (_, row) => `${Math.floor(row / 100)},${row % 100},${row % 7},${row % 3}\n`;
  return `episode,step,x,action\n${Array.from({ length: episodes * 100 }, row).join("")}`;
}

test("every kind of input gives the same graph", async () => {
  const text = read("taxi");
  const bytes = new TextEncoder().encode(text);
  const expected = await saved(text);
  const { stats } = PolicyGraph.load(expected);
  assert.deepEqual(stats, {
    nodes: 295,
    edges: 502,
    decisions: 3011,
    episodes: 200,
    sequences: 200,
  });
  for (const input of [
    `\ufeff${text}`,
    bytes,
    bytes.buffer,
    new Blob([bytes]),
    new Blob([gzipSync(bytes)]).stream(),
    Buffer.concat([gzipSync(bytes.subarray(0, 999)), gzipSync(bytes.subarray(999))]),
    createReadStream(path("taxi"), { highWaterMark: 1000 }),
    createReadStream(path("taxi"), "utf8"),
  ]) {
    assert.equal(await saved(input), expected);
  }
});

test("gzip may have several members and padding, wherever the chunks end", async () => {
  const [first, second] = ["x,action\na,go\n", "b,wait\n"];
  const [one, two, zeros] = [gzipSync(first), gzipSync(second), Buffer.alloc(9)];
  for (const parts of [
    [one, two],
    [one, two, zeros],
    [gzipSync(""), one, zeros, two],
  ]) {
    for (const input of [Buffer.concat(parts), byteByByte(Buffer.concat(parts))]) {
      assert.equal(await saved(input), await saved(first + second));
    }
  }
  const altered = gzipSync(first, { level: 0 });
  altered.write("no", altered.indexOf("go"));
  for (const parts of [[altered], [one, Buffer.from(second)]]) {
    await fails(() => saved(Buffer.concat(parts)), "invalid-file", /damaged or cut short/);
  }
});

test("gzip gives every row, however far its last bytes expand", async () => {
  for (let rows = 1; rows < 40_000; rows = Math.ceil(rows * 1.2)) {
    const packed = gzipSync(`x,action\n${"a,go\n".repeat(rows)}`);
    for (const input of [packed, byteByByte(packed)]) {
      assert.equal((await PolicyGraph.fromTraces(input)).stats.decisions, rows);
    }
  }
});

test("with `workers`, whatever can be sent is counted in a worker, with the same result", async (context) => {
  const [text, workers] = [`Title\n${longLog()}`, []];
  const onWorker = (worker) => workers.push(worker);
  process.on("worker", onWorker);
  context.after(() => process.off("worker", onWorker));
  const count = async (input, options) => {
    const [notes, reports] = [[], []];
    const listeners = { onNote: (it) => notes.push(it), onProgress: (it) => reports.push(it) };
    return [await saved(input, { ...options, ...listeners }), notes, reports.at(-1)];
  };
  const expected = await count(text);
  assert.deepEqual(await count(Readable.from([text]), { workers: 1 }), expected);
  assert.equal(
    await saved(await openAsBlob(path("taxi")), { workers: 1 }),
    await saved(read("taxi")),
  );
  assert.equal(workers.length, 0);

  for (const input of [text, Buffer.from(text)]) {
    assert.deepEqual(await count(input, { workers: 2 }), expected);
  }
  assert.equal(workers.length, 1);
  await fails(() => saved("", { workers: 1 }), "invalid-file", /no rows/);
  const controller = new AbortController();
  const cancelling = { signal: controller.signal, onProgress: () => controller.abort() };
  await fails(() => saved(text, { workers: 1, ...cancelling }), "cancelled");
});

test("`actions` and `reword` change the words for an action, and keep its name", async () => {
  const text = "x,action\na,0\nb,1.0\nc,2\n";
  const actions = { 0: "idle", 2: "fire the main engine" };
  const graph = PolicyGraph.load(await saved(text, { actions }));
  assert.deepEqual(graph.vocabulary.actions, [
    { name: "0", phrase: "idle" },
    { name: "1", phrase: "choose action 1" },
    { name: "2", phrase: "fire the main engine" },
  ]);
  assert.match(graph.what({ x: "c" }).text, /fire the main engine/);

  const plain = await PolicyGraph.fromTraces(text);
  assert.equal(plain.reword({ actions }).save(), graph.save());
  assert.equal(plain.save(), await saved(text));
  assert.equal(graph.merge(plain).stats.decisions, 6);
  await fails(() => plain.reword({ actions: { 3: "go" } }), "unknown-action", /"3"; .*: 0, 1, 2$/);
  await fails(() => plain.reword(actions), "invalid-argument", /^actions is undefined/);
});

test("every encoding gives the same graph, wherever the chunks end", async () => {
  const text = "place,action\ncafé,“pay” €\nbar,wait\n";
  const windows = Buffer.from("place,action\ncaf\xe9,\x93pay\x94 \x80\nbar,wait\n", "latin1");
  const [marked, expected] = [`\ufeff${text}`, await saved(text)];
  assert.match(expected, /café.*“pay” €/);
  const encoded = [windows, gzipSync(windows), Buffer.from(text), Buffer.from(marked)];
  for (const bytes of [...encoded, utf16(text), utf16(marked), utf16(marked).swap16()]) {
    assert.equal(await saved(bytes), expected);
    assert.equal(await saved(byteByByte(bytes)), expected);
  }
  const halves = Readable.from("x,action\n🙂,go\n".split(""));
  assert.match(await saved(halves), /🙂/);
});

test("a layout may come as bytes, in any of those encodings", () => {
  const { layout, grid } = new Kitchen("cramped_room");
  const text = `# Café\n${layout}`.replaceAll("\n", "\r\n");
  for (const bytes of [utf16(`\ufeff${text}`), Buffer.from(text, "latin1"), Buffer.from(text)]) {
    assert.deepEqual([new Kitchen(bytes).layout, new Kitchen(bytes).grid], [text, grid]);
    assert.deepEqual(checkLayout(bytes), { problems: [] });
  }
});

test("users' names come back unchanged", async () => {
  const names = ["<img onerror=…>", "=1+1", "__proto__", 'a"b,c', "日本語"];
  const quoted = names.map((name) => `"${name.replaceAll('"', '""')}"`);
  const rows = quoted.map((name, row) => `${names.map(() => row + 0.5)},${name}`);
  const text = [`${quoted},action`, ...rows].join("\n");
  const report = await inspectTraces(text, { columns: { state: names } });
  assert.deepEqual(Object.keys(report.cuts), names);
  const { variables, actions } = PolicyGraph.load(await saved(text, report)).vocabulary;
  assert.deepEqual([variables.map((it) => it.name), actions.map((it) => it.name)], [names, names]);
});

test("a report tells the guesses, and gives the same graph as no options", async () => {
  const report = await inspectTraces(read("cartpole"));
  assert.deepEqual([report.rows, report.complete, report.problem], [9612, true, null]);
  assert.deepEqual(
    report.details.map((column) => column.role).join(" "),
    "episode step state state state state action reward terminated truncated",
  );
  const { histogram } = report.details[4];
  assert.equal(
    histogram.counts.reduce((sum, count) => sum + count),
    9612,
  );
  // The agent follows its rule 80% of the time.
  assertClose(report.fidelity.agreement, 0.77, 0.03);
  assertClose(report.fidelity.baseline.logLoss, 1, 0.01);
  const graph = await PolicyGraph.fromTraces(read("cartpole"), report);
  assert.equal(graph.save(), await saved(read("cartpole")));
  assert.deepEqual(graph.vocabulary.variables[2].cuts, report.cuts.pole_angle);
});

test("a problem can be corrected from its report", async () => {
  const text = read("cartpole").replace("action", "Push It");
  const sample = await TraceSample.read(text);
  const report = sample.inspect();
  assert.match(report.problem.message, /no column is named like an action.*"Push It"/);
  await fails(() => saved(text), "invalid-file", /columns\.action/);
  const state = report.columns.state.filter((name) => name !== "Push It");
  const corrected = sample.inspect({ ...report, columns: { action: "push_it", state } });
  assert.deepEqual(corrected.fidelity, (await inspectTraces(read("cartpole"))).fidelity);
  sample.dispose();
  await fails(() => sample.inspect(), "disposed");
});

test("advice names a withheld column, and its settings raise fidelity", async () => {
  const sample = await TraceSample.read(read("cartpole"));
  const settings = { columns: { ignore: ["pole_angular_velocity", "cart_velocity"] } };
  const [best] = sample.advise(settings).add;
  assert.match(best.text, /^Add pole angular velocity, cut at /);
  const [before, after] = [settings, best.settings].map((it) => sample.inspect(it).fidelity);
  assert.ok(after.logLoss < before.logLoss - 0.1, `${before.logLoss} to ${after.logLoss}`);
});

test("agents are pooled, or counted alone", async () => {
  const text = read("tictactoe_aec");
  const { agents } = await inspectTraces(text);
  assert.deepEqual(agents, ["player_1", "player_2"]);
  const graphs = await Promise.all(agents.map((agent) => PolicyGraph.fromTraces(text, { agent })));
  const pooled = await PolicyGraph.fromTraces(text);
  assert.deepEqual({ ...graphs[0].merge(graphs[1]).stats, episodes: 200 }, pooled.stats);
  await fails(() => saved(text, { agent: "player_3" }), "unknown-name", /player_1, player_2/);
});

test("rows that fall out of order late are read again, unless they are a stream", async () => {
  const log = longLog();
  const late = `${log.replace("\n0,5,5,2\n", "\n")}0,5,5,2\n`;
  const expected = await saved(log);
  assert.equal(await saved(late), expected);
  await fails(() => saved(Readable.from([late])), "invalid-file", /line 60001.*inOrder: false/);
  assert.equal(await saved(Readable.from([late]), { inOrder: false }), expected);
});

test("a long file reports progress, and its first rows stand for the rest", async () => {
  const [log, reports] = [longLog(2000), []];
  const graph = await PolicyGraph.fromTraces(log, { onProgress: (it) => reports.push(it) });
  assert.equal(graph.stats.decisions, 200_000);
  assert.deepEqual(reports.at(-1), { done: log.length, total: log.length });
  const { rows, complete } = await inspectTraces(log);
  assert.deepEqual([rows, complete], [50_000, false]);
});

test("an endless or stalled stream can be cancelled, and is closed", async () => {
  const [rows, controller] = ["a,go\n".repeat(10_000), new AbortController()];
  const closed = [];
  const endless = new ReadableStream({
    start: (stream) => stream.enqueue("x,action\n"),
    pull: (stream) => stream.enqueue(rows),
    cancel: () => closed.push("endless"),
  });
  const { signal } = controller;
  await fails(() => saved(endless, { signal, onProgress: () => controller.abort() }), "cancelled");

  const later = new AbortController();
  const stalled = new ReadableStream(
    { pull: () => later.abort(), cancel: () => closed.push("stalled") },
    { highWaterMark: 0 },
  );
  await fails(() => saved(stalled, { signal: later.signal }), "cancelled");
  assert.deepEqual(closed, ["endless", "stalled"]);
});

test("what is no table is refused by name", async () => {
  await fails(() => saved(Buffer.from("PK\x03\x04…")), "invalid-file", /spreadsheet/);
  await fails(() => saved(Buffer.from("PAR1…")), "invalid-file", /Parquet/);
  await fails(() => saved(""), "invalid-file", /no rows/);
  await fails(() => saved(createReadStream(path("absent"))), "load-failed", /ENOENT/);
});

test("options are checked", async () => {
  const text = "x,action\n1,go\n";
  const thrower = () => assert.fail("on purpose");
  for (const [options, code, message] of [
    [null, "invalid-argument", /options is null/],
    [{ columns: { actoin: "x" } }, "invalid-argument", /"actoin"; expected one of/],
    [{ columns: { state: "x" } }, "invalid-argument", /columns.state is "x"/],
    [{ columns: { state: ["y"] } }, "unknown-name", /"y"; expected one of: x, action/],
    [{ cuts: { x: [Number.NaN] } }, "invalid-argument", /cuts.x\[0\] is NaN/],
    [{ cuts: { action: [1] } }, "invalid-file", /line 2, column "action"/],
    [{ actions: { 0: "idle" } }, "unknown-action", /^actions: unknown action "0"; .*: go$/],
    [{ actions: ["idle"] }, "invalid-argument", /^actions is an array; expected an object/],
    [{ actions: { go: 1 } }, "invalid-argument", /^actions.go is 1/],
    [{ actions: { go: " " } }, "invalid-argument", /^actions.go is blank/],
    [{ agent: 1 }, "invalid-argument", /columns.agent/],
    ...["é", '"', "\n"].map((delimiter) => [{ delimiter }, "invalid-argument", /delimiter/]),
    [{ onProgress: thrower }, "callback", /onProgress threw/],
    [{ onNote: thrower }, "callback", /onNote threw/],
  ]) {
    await fails(() => saved(text, options), code, message);
  }
  await fails(() => saved([{ x: 1 }]), "invalid-argument", /text, bytes, a Blob or a stream/);
  const names = async (decimal) =>
    (await inspectTraces("x\taction\n1,234\tgo\n", { decimal })).details[0].values[0].name;
  assert.deepEqual([await names(","), await names(".")], ["1.234", "1234"]);
});
