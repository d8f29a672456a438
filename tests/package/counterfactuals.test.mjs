import assert from "node:assert/strict";
import { test } from "node:test";
import { PolicyGraph } from "policygraph";
import { loadOnnxAgent } from "policygraph/onnx";
import { loadAgent, recordGames, testWhyNot } from "policygraph/overcooked";
import {
  askWhyNotInteract,
  interactHasEffect,
  whyNotQuestions,
} from "../../benches/why-not-questions.mjs";
import { linearModel } from "./onnx-writer.mjs";
import {
  assertClose,
  CLASSIC_KITCHENS,
  fails,
  needsShared,
  readShared,
  setUp,
} from "./support.mjs";

/** The hands, places and cells in which two kitchens differ. */
function differences(first, second) {
  const thing = (object) => [object?.name, object?._ingredients?.length, object?.cooking_tick];
  const parts = ({ players, objects }) =>
    new Map([
      ...players.map((cook, seat) => [`held ${seat}`, thing(cook.held_object)]),
      ...players.map((cook, seat) => [`place ${seat}`, [cook.position, cook.orientation]]),
      ...objects.map((object) => [`cell ${object.position}`, thing(object)]),
    ]);
  const [ours, theirs] = [parts(first), parts(second)];
  const keys = new Set([...ours.keys(), ...theirs.keys()]);
  return [...keys].filter((key) => String(ours.get(key)) !== String(theirs.get(key))).sort();
}

/** The share of questions that get an answer, each of which is checked with the agent itself. */
async function shareAnswered(env, agent, count) {
  let answered = 0;
  for (const { state, action, player } of await whyNotQuestions(env, [agent, agent], count)) {
    const answer = await testWhyNot(action, state, { env, agent, player, moveCook: false });
    assertClose(answer.probability, agent.probabilities(state, player)[action], 1e-6);
    assert.equal(answer.verdict, answer.alternatives.length > 0 ? "found" : "none");
    for (const { state: edited, edits, probability, hasEffect, text } of answer.alternatives) {
      const policy = agent.probabilities(env.reset({ state: edited }), player);
      assertClose(probability, policy[action], 1e-6);
      assert.ok(policy.every((rival, index) => index === action || rival < policy[action]));
      if (action === 5) assert.equal(hasEffect, interactHasEffect(env, edited, player));
      assert.equal(hasEffect, !text.includes("no effect"));
      const named = edits.map(({ kind, player, actualCell }) =>
        player === null ? `cell ${actualCell}` : `${kind} ${player}`,
      );
      assert.deepEqual(differences(state, edited), named.sort());
      assert.ok(edits.length <= 3 && !named.includes(`place ${player}`));
    }
    answered += Number(answer.verdict === "found");
  }
  return answered / count;
}

test("the PPO agent's untaken actions get answers that the agent bears out", async () => {
  for (const kitchen of CLASSIC_KITCHENS) {
    const { env, agents } = await setUp(kitchen, ["ppo"]);
    const share = await shareAnswered(env, agents[0], 60);
    assert.ok(share >= 0.85, `${kitchen}: ${share}`);
  }
});

async function assertInteractMakesSense(env, agents, count) {
  const { answered, firstWithEffect, listedWithEffect } = await askWhyNotInteract(
    env,
    agents,
    count,
  );
  assert.deepEqual([env.name, answered, firstWithEffect, listedWithEffect], [env.name, 1, 1, 1]);
}

test("interacting has an effect in the kitchens given for it", async () => {
  for (const kitchen of CLASSIC_KITCHENS) {
    for (const name of ["ppo", "ppo-with-gail"]) {
      const { env, agents } = await setUp(kitchen, [name]);
      await assertInteractMakesSense(env, [agents[0], agents[0]], 20);
    }
  }
});

test("so it has for the paper's ONNX cooks", needsShared, async () => {
  for (const name of CLASSIC_KITCHENS) {
    const { env: kitchen } = await setUp(name, []);
    const load = (seat) =>
      loadOnnxAgent(readShared(`agents/sb3_${seat}_${name}.onnx`), { kitchen });
    await assertInteractMakesSense(kitchen, [await load("ego"), await load("alt")], 10);
  }
});

test("a kitchen is called familiar only if the cook has stood there so, beside that partner", async () => {
  const { env, agents } = await setUp("coordination_ring", ["gail", "ppo"]);
  const [partner, agent] = agents;
  const own = ({ players: [, cook] }) =>
    `${cook.position} ${cook.orientation} ${cook.held_object?.name}`;
  const games = await recordGames({ env, agents, episodes: 50, seed: 3 });
  const met = new Set(games.flatMap((game) => game.replay().map(({ state }) => own(state))));
  const kinds = new Set();
  for (const { state, action } of await whyNotQuestions(env, agents, 30)) {
    const answer = await testWhyNot(action, state, { env, agent, partner, player: 1, seed: 3 });
    for (const { state, familiar, text } of answer.alternatives) {
      assert.ok(!familiar || met.has(own(state)));
      assert.equal(
        familiar,
        !text.endsWith("outside my experience: I met none like it in 50 episodes."),
      );
      kinds.add(familiar);
    }
    const marks = answer.alternatives.map(({ familiar }) => familiar);
    assert.deepEqual(marks, marks.toSorted().reverse(), "the familiar ones come first");
  }
  assert.equal(kinds.size, 2);
});

const { env, agents, discretizer } = await setUp();

test("so do those of the scripted cook, an imitator, a surrogate and an ONNX model", async () => {
  const graph = await PolicyGraph.fit({ env, agents, discretizer, episodes: 10, seed: 1 });
  const weight = (row, column) => Math.sin(row * 7 + column * column * 13 + row * column);
  const model = linearModel({ shape: ["n", 62], weight });
  for (const agent of [
    agents[0],
    await loadAgent("gail", env),
    graph.surrogate({ discretizer }),
    await loadOnnxAgent(model, { kitchen: env }),
  ]) {
    assert.ok((await shareAnswered(env, agent, 8)) > 0, agent.name);
  }
});

test("an edited kitchen keeps the previous actions that a surrogate may go by", async () => {
  const recalling = { discretizer: env.predicates(["held", "previous_action"]) };
  const graph = await PolicyGraph.fit({ env, agents, ...recalling, episodes: 10, seed: 1 });
  const [agent, state] = [graph.surrogate(recalling), { ...env.reset(), previous_actions: [0, 4] }];
  const answers = [0, 1, 2, 3, 4, 5].map((it) =>
    testWhyNot(it, state, { env, agent, maxEdits: 1 }),
  );
  const alternatives = (await Promise.all(answers)).flatMap((answer) => answer.alternatives);
  assert.ok(alternatives.length > 0);
  for (const { state, probabilities } of alternatives) {
    assert.deepEqual(agent.probabilities(state), probabilities);
  }
});

test("it says when nothing needs changing, and when nothing is enough", async () => {
  const state = env.reset();
  const policy = agents[0].probabilities(state);
  const usual = await testWhyNot(policy.indexOf(Math.max(...policy)), state, {
    env,
    agent: agents[0],
  });
  assert.deepEqual([usual.tested, usual.verdict, usual.usual], [true, "already", usual.action]);

  const progress = [];
  const options = { env, agent: await loadAgent("random", env), maxEdits: 2 };
  const none = await testWhyNot("Stay", state, {
    ...options,
    onProgress: (it) => progress.push(it),
  });
  assert.deepEqual([none.verdict, none.alternatives, none.exhaustive], ["none", [], true]);
  assert.match(none.text, /No small edit is enough/);
  assert.deepEqual(progress.at(-1), { done: 4, total: 4 });
});

test("what cannot be tested is refused", async () => {
  const ask = (options, action = "Stay", state = env.state) =>
    testWhyNot(action, state, { env, agent: agents[0], ...options });
  await fails(
    () => ask({ agent: { act: () => 0 } }),
    "invalid-argument",
    /probabilities.*ask graph\.whyNot/,
  );
  await fails(() => ask({ partner: "ppo" }), "invalid-argument", /partner/);
  await fails(() => ask({ player: 2 }), "invalid-argument", /player/);
  await fails(() => ask({ maxEdits: 0 }), "invalid-argument", /maxEdits/);
  await fails(() => ask({}, "Dance"), "unknown-action");
  await fails(() => ask({}, "Stay", "0,0,up 1,1,up"), "invalid-state");
  await fails(() => ask({ signal: AbortSignal.abort() }), "cancelled");
  const stranger = (await setUp("coordination_ring", ["ppo"])).agents[0];
  await fails(() => ask({ agent: stranger }), "mismatch");
});
