// Logs that the real pandas, numpy, pyarrow and Gymnasium wrote, each read with no option.
// logs/truth.py describes the facts that they are checked against.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createReadStream, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inspectTraces, PolicyGraph, PolicyGraphError } from "policygraph";
import { installPythonTools } from "../../scripts/lib/test-tools.mjs";
import { root } from "../examples.mjs";
import { assertClose, temporaryFolder } from "../package/support.mjs";

const interpreter = installPythonTools();

const sum = (numbers) => numbers.reduce((total, it) => total + it, 0);
/** A pair may keep its spelling or become a joint action, and accents may take either form. */
const plain = (name) =>
  String(name)
    .normalize()
    .replace(/^\[ *|\]$/g, "")
    .replace(/(?<=\d),? +(?=-?\d)/g, ",");
/** A derived name may keep a wrapper's key or a batch's index, and a number may stand alone. */
const column = (name) => name.replace(/^(steps\.|column_)/, "").replace(/_0(?=_\d+$)/, "");

function tally(entries) {
  const totals = {};
  for (const [name, count] of entries) totals[name] = (totals[name] ?? 0) + count;
  return totals;
}

const plainKeys = (counts) => tally(Object.entries(counts).map(([key, n]) => [plain(key), n]));

async function read(input, options) {
  const notes = [];
  const onNote = (note) => notes.push(note);
  try {
    const graph = await PolicyGraph.fromTraces(input, { ...options, onNote });
    const result = { ...JSON.parse(graph.save()), stats: graph.stats, notes };
    graph.dispose();
    return result;
  } catch (error) {
    if (!(error instanceof PolicyGraphError)) throw error;
    return { error, notes: [error.message] };
  }
}

function assertSaid(notes, ...patterns) {
  const isSaid = notes.some((note) => patterns.every((it) => new RegExp(it, "is").test(note)));
  assert.ok(isSaid, `nothing matches ${patterns.join(" and ")} in:\n${notes.join("\n")}`);
}

function checkCounts({ stats, vocabulary, nodes, edges }, truth) {
  for (const fact of ["decisions", "episodes", "sequences"])
    if (fact in truth)
      assert.equal(stats[fact], truth[fact], `${stats[fact]} ${fact}, not ${truth[fact]}`);
  if (truth.actions) {
    const total = (action) => sum(nodes.map((it) => it.decisions[action]));
    const found = tally(vocabulary.actions.map(({ name }, at) => [plain(name), total(at)]));
    assert.deepEqual(found, plainKeys(truth.actions));
  }
  if (truth.transitions) {
    const found = sum(edges.map(([, , , count]) => count));
    const message = `${found} transitions, not ${truth.transitions.join(" or ")}`;
    assert.ok(truth.transitions.includes(found), message);
  }
  if (truth.mostStates) assert.ok(stats.nodes <= truth.mostStates, `${stats.nodes} states`);
}

function checkPredicates({ vocabulary }, { deciding, seen }) {
  const names = vocabulary.variables.map((it) => it.name);
  const unseen = names.filter((it) => !new RegExp(`^(${seen})$`).test(it));
  assert.deepEqual(unseen, [], `the agent did not see ${unseen}`);
  for (const name of deciding)
    assert.ok(names.map(column).includes(column(name)), `${name} is not among ${names}`);
}

function checkRule({ vocabulary, nodes, edges, stats }, { deciding, rule, agreement, moves }) {
  const at = vocabulary.variables.findIndex((it) => column(it.name) === column(deciding[0]));
  const { values, cuts } = vocabulary.variables[at];
  const names = values.map((it) => plain(it.name));
  const actions = vocabulary.actions.map((it) => plain(it.name));
  const choices = values.map((_, value) => {
    const matching = nodes.filter((it) => it.state[at] === value);
    return actions.map((_, action) => sum(matching.map((it) => it.decisions[action])));
  });
  for (const { value, action, count } of rule) {
    const bin = cuts ? cuts.filter((it) => it <= value).length : names.indexOf(plain(value));
    assert.ok(bin >= 0, `${value} is not among ${names}`);
    const most = Math.max(...choices[bin]);
    assert.equal(actions[choices[bin].indexOf(most)], plain(action), `the action at ${value}`);
    if (count) assert.deepEqual([most, sum(choices[bin])], [count, count], `counts at ${value}`);
  }
  if (agreement) {
    const found = sum(choices.map((it) => Math.max(...it))) / stats.decisions;
    assertClose(found, agreement, 0.04, "agreement");
  }
  if (moves) {
    const nameOf = (node) => names[nodes[node].state[at]];
    const found = edges.map(([from, , to, count]) => [`${nameOf(from)} > ${nameOf(to)}`, count]);
    assert.deepEqual(tally(found), plainKeys(moves));
  }
}

function checkActionBins({ vocabulary }, [low, high]) {
  const means = vocabulary.actions.map((it) => it.value).sort((a, b) => a - b);
  assert.ok(means[0] < low && means.at(-1) > high, `bins at ${means} miss the range`);
  const gaps = means.slice(1).map((it, at) => it - means[at]);
  assert.ok(Math.min(...gaps) > (high - low) / 100, `bins at ${means} are too close`);
}

async function check(path, truth) {
  const bytes = readFileSync(path);
  let graph = await read(bytes);
  if (truth.remedy) {
    if (truth.refusal) assert.ok(graph.error, "it was not refused");
    assertSaid(graph.notes, ...(truth.refusal ?? truth.warning));
    graph = await read(bytes, truth.remedy);
  }
  if (graph.error) throw graph.error;
  checkCounts(graph, truth);
  // The site counts by a report.
  const same = await read(bytes, await inspectTraces(bytes, truth.remedy));
  assert.deepEqual({ ...same, notes: graph.notes }, graph, "its report gives another graph");
  if (truth.deciding) checkPredicates(graph, truth);
  if (truth.rule) checkRule(graph, truth);
  if (truth.actionRange) checkActionBins(graph, truth.actionRange);
  for (const pattern of truth.notes ?? []) assertSaid(graph.notes, pattern);
  if (truth.noNote) assert.doesNotMatch(graph.notes.join("\n"), new RegExp(truth.noNote));
  if (truth.streamNote) assertSaid((await read(createReadStream(path))).notes, truth.streamNote);
}

const needsPython = { skip: !interpreter && "it needs Python 3.11 or later" };

test("logs as other tools save them", needsPython, async (t) => {
  const folder = temporaryFolder();
  const env = { ...process.env, PYTHONUTF8: "1" };
  execFileSync(interpreter, [join(root, "tests/python/write_logs.py"), folder], { env });
  const manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
  for (const name of Object.keys(manifest).sort())
    await t.test(name, () => check(join(folder, name), manifest[name]));
});
