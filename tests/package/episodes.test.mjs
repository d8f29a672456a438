// The questions about whole episodes, through the package. tests/engine/episodes.rs has their error rates.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Episodes, PolicyGraph } from "policygraph";
import { humanGames, Kitchen } from "policygraph/overcooked";
import { CLASSIC_KITCHENS, fails, needsShared, readShared, seeded, setUp } from "./support.mjs";

const lander = (name) => readShared(`gymnasium/logs/${name}_lunarlander.csv.gz`);

/** A row for each step of `episodes`, which are lists of objects. */
function csv(episodes) {
  const rows = episodes.flatMap((steps, episode) =>
    steps.map((it, step) => ({ episode, step, ...it })),
  );
  return [Object.keys(rows[0]), ...rows.map(Object.values)].join("\n");
}

/** Forty runs past three doors. Every third meets a red door, and fails if it pushes that. */
const DOORS = csv(
  Array.from({ length: 40 }, (_, run) =>
    ["green", run % 3 ? "blue" : "red", "green"].map((door, step) => ({
      door,
      speed: run + step / 4,
      action: door === "red" && run % 2 ? "push" : ["pull", "knock"][step % 2],
      reward: step === 2 ? run : 0,
      success: run % 6 !== 3,
    })),
  ),
);

test(
  "the A2C lander crashes by its sideways speed at the start, and by nothing else",
  needsShared,
  async () => {
    const episodes = await Episodes.fromTraces(lander("a2c"));
    for (const failure of [undefined, "last_reward == -100"]) {
      const { failures, causes } = await episodes.whyFail(failure);
      assert.equal(failures, 23);
      assert.equal(causes.length, 1);
      const [{ kind, conditions, with: exposed, without, alike, tested, cases }] = causes;
      assert.deepEqual([kind, tested, cases.length], ["start", false, 23]);
      assert.deepEqual(conditions, [{ variable: "vx", atLeast: 0.5, absolute: true }]);
      assert.deepEqual(
        [exposed, without],
        [
          { failures: 23, episodes: 46 },
          { failures: 0, episodes: 54 },
        ],
      );
      assert.deepEqual(alike, ["x", "angle", "spin"]);
    }
    assert.deepEqual((await episodes.whyFail("return < 100")).causes[0].variables, ["vx"]);
  },
);

test("two landers differ, and two halves of one's log do not", needsShared, async () => {
  const [a2c, ppo] = await Promise.all(["a2c", "ppo"].map((it) => Episodes.fromTraces(lander(it))));
  const { acts, goes, returns, overlap } = await a2c.differences(ppo);
  assert.deepEqual(
    returns.each.map((it) => Math.round(it.mean)),
    [164, 245],
  );
  assert.ok(returns.difference.high < -60 && overlap < 0.5 && acts.length > 0 && goes.length > 0);
  const [early, late] = [true, false].map((isEarly) =>
    a2c.filter((it) => it.index < 50 === isEarly),
  );
  const halves = await early.differences(late);
  assert.deepEqual([halves.acts, halves.goes], [[], []]);
  assert.ok(halves.overlap > 0.8);
});

test("a chat's first cause is not retrying a timeout, ahead of a decoy", async () => {
  const draw = seeded(7);
  const chat = (run) => {
    const messages = [{ role: "user", content: "Find it." }];
    const call = (name, result) => {
      const id = `call${messages.length}`;
      messages.push(
        {
          role: "assistant",
          tool_calls: [{ id, type: "function", function: { name, arguments: "{}" } }],
        },
        { role: "tool", tool_call_id: id, content: JSON.stringify(result) },
      );
    };
    let hasErred = false;
    for (let calls = 3 + draw(6); calls > 0; calls--) {
      const tool = ["search", "fetch", "read"][draw(3)];
      const timesOut = draw(6) === 0;
      call(tool, timesOut ? { error: "timeout" } : { status: "ok" });
      if (timesOut && draw(2)) call("retry", { status: "ok" });
      else hasErred ||= timesOut;
    }
    const success = draw(100) >= (hasErred ? 85 : 8);
    call("summarise", { status: "ok" });
    if (!success && draw(10) > 0) call("escalate", { status: "ok" });
    return JSON.stringify({ id: `run${run}`, success, messages });
  };
  const episodes = await Episodes.fromTraces(
    Array.from({ length: 200 }, (_, run) => chat(run)).join("\n"),
  );
  const [{ kind, conditions, instead }] = (await episodes.whyFail()).causes;
  assert.deepEqual(
    [kind, conditions.map((it) => it.is), instead],
    ["choice", ["timeout"], "retry"],
  );
});

for (const kitchen of ["cramped_room", "coordination_ring"]) {
  test(`in ${kitchen} the self-taught cook stalls by walking into the imitator`, async () => {
    const [alone, mixed] = await Promise.all(
      ["ppo", "gail"].map(async (partner) => {
        const { env, agents } = await setUp(kitchen, ["ppo", partner]);
        return Episodes.record({ env, agents, episodes: 200, seed: 1 });
      }),
    );
    const stall = mixed.suggestFailures().find((it) => it.failure.stalledFor).failure;
    const { causes, text } = await mixed.whyFail(stall, { test: false });
    assert.match(causes[0].text, /walked into my partner/);
    assert.match(text, /On 1\d% of all steps, I have just walked into my partner/);
    const { acts, goes } = await alone.differences(mixed);
    assert.deepEqual(acts, []);
    assert.ok(goes.some((it) => /walked into my partner/.test(it.text)));
  });
}

test("a state leads to its episodes, its steps and its risk", async () => {
  const episodes = await Episodes.fromTraces(DOORS);
  const graph = await PolicyGraph.fromTraces(DOORS, {
    state: ["door", "speed"],
    cuts: { speed: [10, 20] },
  });
  const reds = Array.from({ length: 14 }, (_, at) => ({ index: 3 * at, step: 1, count: 1 }));
  assert.deepEqual(episodes.find({ door: "red" }, { graph }), reds);
  assert.deepEqual(
    episodes.find("door(red)", { graph, action: "push" }),
    reds.filter((it) => it.index % 2),
  );
  assert.deepEqual(episodes.find({ door: "red", speed: "10 or more" }, { graph }), reds.slice(4));
  assert.deepEqual(episodes.steps(3, { graph })[1], {
    observation: { door: "red", speed: 3.25 },
    action: "push",
    reward: 0,
    state: { door: "red", speed: "below 10" },
  });
  assert.deepEqual(episodes.risk("not success", { graph: graph.project(["door"]) }), [
    { state: { door: "green" }, failures: 7, episodes: 40 },
    { state: { door: "red" }, failures: 7, episodes: 14 },
    { state: { door: "blue" }, failures: 0, episodes: 26 },
  ]);
});

test("a learned graph's counts are those of the steps that it follows", needsShared, async () => {
  const log = readShared("traces/cartpole.csv");
  const [episodes, graph] = [
    await Episodes.fromTraces(log),
    await PolicyGraph.fromTraces(log, { learn: { maxStates: 8 } }),
  ];
  for (const { state } of episodes.risk("steps < 100", { graph })) {
    const found = episodes.find(state, { graph }).reduce((sum, it) => sum + it.count, 0);
    assert.equal(found, graph.what(state).decisions);
  }
});

test("a failure may be spelled in any of the usual ways, and a wrong one is explained", async () => {
  const episodes = await Episodes.fromTraces(DOORS);
  const count = (failure) => episodes.list({ failure }).filter((it) => it.failed).length;
  for (const failure of ["not success", "success == false", "success == 0", "success != True"]) {
    assert.equal(count(failure), 7, failure);
  }
  assert.deepEqual(
    ["return < 10", "last_reward >= 39", "speed > 30", "steps > 3"].map(count),
    [10, 1, 10, 0],
  );
  assert.deepEqual(
    episodes.suggestFailures().map((it) => it.failure),
    ["not success", "return < 10"],
  );
  // Speed rises with the return, but a column that the condition reads is no cause.
  assert.deepEqual((await episodes.whyFail("speed < 15")).causes, []);
  assert.match((await episodes.whyFail("return < 2")).text, /takes at least 4 episodes that fail/);
  await fails(
    () => episodes.whyFail("retrun < 3"),
    "unknown-predicate",
    /failure.*retrun.*return/s,
  );
  await fails(() => episodes.whyFail("return"), "invalid-argument", /expected a condition/);
  await fails(() => episodes.whyFail(3), "invalid-argument", /failure is 3/);
  await fails(() => episodes.whyFail({ stalledFor: 0 }), "invalid-argument", /stalledFor is 0/);
  await fails(() => episodes.filter(() => false), "invalid-argument", /keeps no episode/);
  await fails(() => episodes.whyFail(undefined, { signal: AbortSignal.abort() }), "cancelled");
  const other = await Episodes.fromTraces(
    csv([
      [
        { key: "a", action: "x" },
        { key: "b", action: "y" },
      ],
    ]),
  );
  await fails(() => episodes.differences(other), "mismatch", /no column in common/);
});

test("two logs are matched by name, whatever the order of their columns, values and actions", async () => {
  const draw = seeded(3);
  const runs = (doors, act) =>
    Array.from({ length: 30 }, () =>
      Array.from({ length: 20 }, () => doors[draw(doors.length)]).map((door) => act(door, draw(3))),
    );
  const first = runs(["red", "blue"], (door, floor) => ({ door, floor, action: "pull" }));
  const second = runs(["amber", "blue", "red"], (door, floor) => ({
    action: door === "red" ? "kick" : "pull",
    floor,
    extra: draw(2),
    door,
  }));
  const [ours, theirs] = [
    await Episodes.fromTraces(csv(first)),
    await Episodes.fromTraces(csv(second)),
  ];
  const { acts, goes, text } = await ours.differences(theirs, { names: ["Ada", "Bo"] });
  assert.equal(acts.length, 1);
  assert.equal(
    acts[0].text,
    "When door is red, Ada is likelier to choose pull (100% against 0%), and Bo to choose kick (100% against 0%).",
  );
  const [, example] = acts[0].examples;
  assert.equal(theirs.steps(example.index)[example.step].action, "kick");
  assert.deepEqual(
    goes.map((it) => it.conditions),
    [[{ variable: "door", is: "amber" }]],
  );
  assert.match(text, /Not compared.*extra/);
});

test("intervals by episode cover when the human games are resampled", async (context) => {
  const draw = seeded(1);
  for (const name of CLASSIC_KITCHENS) {
    const kitchen = new Kitchen(name);
    const [games, discretizer] = [await humanGames(kitchen), kitchen.predicates("D11")];
    const whole = await PolicyGraph.fromGames(games, { discretizer });
    const everyState = (await Episodes.fromGames(games)).risk("steps > 0", { graph: whole });
    const states = everyState.map((it) => it.state).filter((it) => whole.what(it).decisions >= 100);
    const tally = { byEpisode: 0, byStep: 0, tried: 0 };
    for (let round = 0; round < 8; round++) {
      const resampled = games.map(() => games[draw(games.length)]);
      const episodes = await Episodes.fromGames(resampled);
      const graph = await PolicyGraph.fromGames(resampled, { discretizer });
      for (let asked = 0; asked < 25; asked++) {
        const state = states[draw(states.length)];
        const answers = { byEpisode: episodes.what(state, { graph }), byStep: graph.what(state) };
        if (answers.byEpisode.episodes === 0) continue;
        for (const { action, probability } of whole
          .what(state)
          .actions.filter((it) => it.probability >= 0.05)) {
          tally.tried++;
          for (const [kind, { actions }] of Object.entries(answers)) {
            const { low, high } = actions.find((it) => it.action === action);
            tally[kind] += Number(low <= probability && probability <= high);
          }
        }
      }
    }
    const [byEpisode, byStep] = [tally.byEpisode, tally.byStep].map((it) => it / tally.tried);
    context.diagnostic(
      `${name}: ${byEpisode.toFixed(3)} by episode, ${byStep.toFixed(3)} by step, of ${tally.tried}`,
    );
    assert.ok(byEpisode >= 0.9 && byEpisode > byStep, name);
  }
});

test("two logs that name their actions otherwise are told so", async () => {
  const logs = [DOORS, DOORS.replace(/push|pull|knock/g, (name) => name.toUpperCase())];
  const [ours, theirs] = await Promise.all(logs.map((log) => Episodes.fromTraces(log)));
  assert.match((await ours.differences(theirs)).text, /no action in common/);
  assert.doesNotMatch((await ours.differences(ours)).text, /no action in common/);
});
