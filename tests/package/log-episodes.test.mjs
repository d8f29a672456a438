import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { test } from "node:test";
import { Episodes, PolicyGraph } from "policygraph";
import { fails, needsShared, readShared, seeded } from "./support.mjs";

const cartpole = readFileSync(new URL("../../data/traces/cartpole.csv", import.meta.url));

/** Checks that the episodes take each action as often in each state as the log's graph says. */
async function assertFollowsGraph(log, options) {
  const graph = await PolicyGraph.fromTraces(log, options);
  const episodes = await Episodes.fromTraces(log, options);
  const counts = new Map();
  for (const { index } of episodes.list()) {
    for (const { state, action } of episodes.steps(index, { graph })) {
      const key = JSON.stringify([state, action]);
      if (action !== null) counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  let decisions = 0;
  for (const [key, count] of counts) {
    const [state, action] = JSON.parse(key);
    assert.equal(count, graph.what(state).actions.find((it) => it.action === action).count);
    decisions += count;
  }
  assert.equal(decisions, graph.stats.decisions);
  assert.deepEqual(episodes.actions, graph.vocabulary.actions);
}

test("a log's episodes follow its graph, by the same options", async () => {
  const options = { define: { tilt: "abs(pole_angle)" }, actions: { 0: "push left" } };
  await assertFollowsGraph(cartpole, { ...options, episodes: { from: 5, to: 14 } });
  await assertFollowsGraph(cartpole, { learn: { maxStates: 4 }, episodes: { to: 9 } });
});

test("it reads a stream, with notes, progress and a way to cancel", async () => {
  const [notes, reports] = [[], []];
  const episodes = await Episodes.fromTraces(Readable.from([cartpole]), {
    columns: { episode: null },
    onNote: (note) => notes.push(note),
    onProgress: (report) => reports.push(report),
  });
  assert.equal(episodes.length, 40);
  assert.ok(notes.includes("Without an episode column, end flags and steps gave 40 episodes."));
  assert.deepEqual(reports.at(-1), { done: cartpole.length, total: cartpole.length });
  await fails(() => Episodes.fromTraces(cartpole, { signal: AbortSignal.abort() }), "cancelled");
  await fails(() => Episodes.fromTraces(cartpole, { actions: { 7: "jump" } }), "unknown-action");
  await fails(() => Episodes.fromTraces("x,action,n\n1,a,5\n"), "invalid-file", /no episodes/);
});

/** Runs that mostly fail if a timeout is not retried. The agent then goes on, or else gives up. */
function chatLog(seed, givesUp) {
  const [draw, tools] = [seeded(seed), ["search", "fetch", "read"]];
  const runs = Array.from({ length: 200 }, (_, run) => {
    const messages = [];
    const call = (name, content) =>
      messages.push(
        { role: "assistant", tool_calls: [{ id: "1", function: { name } }] },
        { role: "tool", tool_call_id: "1", content },
      );
    let skipped = false;
    for (let left = 4 + draw(3); left > 0 && !(skipped && givesUp); left--) {
      const [tool, timesOut] = [draw(3), draw(6) === 0];
      // The decoy is an error that does no harm.
      call(tools[tool], timesOut ? '{"error":"timeout"}' : draw(5) ? "done" : "Error: no page");
      const retries = draw(2) === 0;
      if (timesOut && (retries || !givesUp)) call(tools[retries ? tool : (tool + 1) % 3], "done");
      skipped ||= timesOut && !retries;
    }
    if (!(skipped && givesUp)) call("submit", "done");
    messages.push({ role: "assistant", content: "That is all." });
    const success = draw(10) < (skipped ? 1 : 9);
    const [model, status] = [["small", "large"][draw(2)], success ? "complete" : "abandoned"];
    return JSON.stringify({ id: `run-${run}`, model, success, status, messages });
  });
  return runs.join("\n");
}

test("in a chat log, not retrying a timeout is the cause, whichever tool it was", async () => {
  for (const [givesUp, words] of [
    [false, /do not repeat my last action/],
    [true, /choose no tool/],
  ]) {
    for (const seed of [1, 2, 3]) {
      const { failure, causes } = await (
        await Episodes.fromTraces(chatLog(seed, givesUp))
      ).whyFail();
      assert.deepEqual([failure, causes[0].kind], ["not success", "choice"]);
      assert.deepEqual(causes[0].conditions, [{ variable: "previous_result", is: "timeout" }]);
      assert.match(causes[0].text, words);
    }
  }
});

test("a running return that the graph reads is no cause", async () => {
  const draw = seeded(3);
  const rows = ["episode,x,points,action,reward"];
  for (let episode = 0; episode < 100; episode++) {
    for (let step = 0, points = 0; step < 12; step++) {
      const reward = step === 0 ? 10 * draw(2) : draw(2);
      rows.push([episode, draw(3), points, draw(2), reward].join());
      points += reward;
    }
  }
  await assertFollowsGraph(rows.join("\n"), { cuts: { points: [5] } });
  const episodes = await Episodes.fromTraces(rows.join("\n"));
  const { causes } = await episodes.whyFail("return < 11");
  assert.ok(causes.every(({ variables }) => !variables.includes("points")));
});

test("the lander's episodes have the facts that pandas finds", needsShared, async () => {
  const episodes = await Episodes.fromTraces(readShared("gymnasium/logs/a2c_lunarlander.csv.gz"));
  const all = episodes.list({ failure: "last_reward == -100" });
  const fast = all.filter(({ index }) => Math.abs(episodes.steps(index)[0].observation.vx) > 0.5);
  const crashes = (some) => some.filter(({ failed }) => failed).length;
  assert.deepEqual([all.length, crashes(all), fast.length, crashes(fast)], [100, 23, 46, 23]);
});

test("the episodes of other tools' files follow their graphs", needsShared, async () => {
  const files = [
    "files/01a-obs-next.jsonl",
    "files/01c-new-obs-only.jsonl",
    "files/04b-printed-tuple.csv",
    "files/05a-sample-batches.json",
    "files/05c-tool-calls.jsonl",
    "files/06a-arrays.npz",
    "files/06b-steps.parquet",
    "files/11b-newest-first.csv",
    "traces/pursuit_parallel.csv",
    "traces/tictactoe_aec.csv",
  ];
  for (const file of files) await assertFollowsGraph(readShared(file));
});

test("two logs are compared apart from a column that only says which is which", async () => {
  const draw = seeded(9);
  const read = (model, atRed) => {
    const rows = Array.from({ length: 200 }, (_, row) =>
      [Math.floor(row / 5), model, ...(draw(2) ? ["red", atRed] : ["green", "go"])].join(),
    );
    return Episodes.fromTraces(["episode,model,light,action", ...rows].join("\n"));
  };
  const { acts, goes } = await (await read("small", "go")).differences(await read("large", "wait"));
  assert.deepEqual([acts[0].variables, goes], [["light"], []]);
});
