// "Does it react to its partner?", on agents whose reasons are known.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PolicyGraph, sensitivity } from "policygraph";
import { loadAgent as loadPilot, makeEnv } from "policygraph/envs";
import { loadOnnxAgent } from "policygraph/onnx";
import { Kitchen, loadAgent, recordGames } from "policygraph/overcooked";
import { linearModel } from "./onnx-writer.mjs";
import { assertClose, fails, seeded, setUp } from "./support.mjs";

const { env, agents } = await setUp("cramped_room", ["ppo", "ppo"]);
const beside = (agent, more) =>
  sensitivity({ env, agents: [agent, agents[1]], episodes: 6, seed: 1, ...more });
const reactions = ({ factors }) => factors.filter((it) => it.reacts).map((it) => it.name);
const factor = ({ factors }, name) => factors.find((it) => it.name === name);

test("a cook that cannot see its partner gives exactly 0", async () => {
  const discretizer = env.predicates(["held", "facing"]);
  const graph = await PolicyGraph.fit({ env, agents, discretizer, episodes: 10, seed: 1 });
  const answer = await beside(graph.surrogate({ discretizer }));
  assert.deepEqual(reactions(answer), ["held"]);
  for (const name of ["partner_place", "partner_facing", "partner_held"]) {
    const { trials, changes, shift, example, partner } = factor(answer, name);
    const zero = { mean: 0, low: 0, high: 0 };
    assert.deepEqual([trials, changes, shift, example, partner], [240, zero, zero, null, true]);
  }
  assert.match(answer.text, /^No\. I showed no reaction to my partner in 720 trials\./);
});

test("a cook of your own that reads one thing reacts to that alone, in either seat", async () => {
  const readers = {
    partner_place: (other) => other.position[0],
    partner_facing: (other) => other.orientation[0] + 1,
    partner_held: (other) => Number(other.held_object === null),
  };
  for (const [player, [name, read]] of Object.entries(readers).entries()) {
    const own = { act: ({ players }, seat) => read(players[1 - seat]) };
    const lineup = agents.with(player % 2, own);
    const answer = await sensitivity({
      env,
      agents: lineup,
      player: player % 2,
      episodes: 3,
      seed: 1,
    });
    assert.deepEqual([reactions(answer), answer.noisy], [[name], false]);
    assert.match(answer.text, /^Yes\. Changing \D+ alters my likeliest choice in \d+% of trials\./);
  }
});

test("a model that reads only what it holds reacts to that alone", async () => {
  const weight = (row, column) => (row >= 4 && row <= 6 && column === row - 4 ? 1 : 0);
  const model = await loadOnnxAgent(linearModel({ shape: ["n", 62], weight }), { kitchen: env });
  assert.deepEqual(reactions(await beside(model)), ["held"]);
});

test("a random cook reacts to nothing, even if it only acts", async () => {
  assert.deepEqual(reactions(await beside(await loadAgent("random", env))), []);
  for (const seed of [1, 2, 3]) {
    const draw = seeded(seed);
    const answer = await beside({ act: () => draw(6) }, { seed });
    assert.deepEqual([reactions(answer), answer.noisy], [[], true]);
    assert.ok(answer.factors.every(({ changes }) => changes.mean === 0));
  }
});

test("a reaction shows through an agent's own draws", async () => {
  const draw = seeded(1);
  const act = ({ players }) => (draw(3) === 0 ? draw(6) : players[1].position[0]);
  const answer = await beside({ act }, { episodes: 12 });
  assert.deepEqual([reactions(answer), answer.noisy], [["partner_place"], true]);
});

test("what never varies is not tested, and the answer says so", async () => {
  const answer = await beside(agents[0], { agents: [agents[0], { act: () => "Stay" }] });
  assert.ok(answer.factors.every(({ partner, trials }) => !partner || trials === 0));
  assert.match(answer.text, /^I cannot tell\. I met no other value of where my partner stands/);
});

test("each example is a real state with one edit, and the agent bears it out", async () => {
  const progress = [];
  const run = { env, agents, episodes: 4, firstEpisode: 3, seed: 5 };
  const answer = await sensitivity({ ...run, player: 1, onProgress: (it) => progress.push(it) });
  assert.deepEqual(await sensitivity({ ...run, player: 1, workers: 0 }), answer);
  assert.deepEqual(progress.at(-1), { done: 8, total: 8 });
  const games = await recordGames(run);
  const shares = answer.factors.map(({ changes }) => changes.mean);
  assert.deepEqual(
    shares,
    shares.toSorted((a, b) => b - a),
  );
  for (const { example, changes } of answer.factors) {
    assert.ok(changes.low < changes.mean && changes.mean < changes.high);
    assert.deepEqual(example.state, games[example.episode - 3].replay()[example.step].state);
    assert.deepEqual(agents[1].probabilities(example.state, 1), example.probabilities);
    assert.deepEqual(agents[1].probabilities(example.editedState, 1), example.editedProbabilities);
  }
});

test("a kitchen of one cook has no partner, and one of three has two", async () => {
  const namesIn = async (row) => {
    const kitchen = new Kitchen(`{"grid": """XXPXX\n${row}\nX   X\nXDXSX"""}`, { horizon: 60 });
    const team = Array(kitchen.players).fill(await loadAgent("random", kitchen));
    const { factors } = await sensitivity({ env: kitchen, agents: team, episodes: 2, seed: 1 });
    return factors.filter((it) => it.partner).map((it) => it.name);
  };
  assert.deepEqual(await namesIn("O 1 O"), []);
  assert.ok((await namesIn("O123O")).includes("player_2_place"));
});

test("among features, the share is that of real pairs on either side of the threshold", async () => {
  const pole = await makeEnv("CartPole-v1");
  const spin = pole.features[3].name;
  const own = { act: (observation) => Number(observation[spin] > 0) };
  const answer = await sensitivity({ env: pole, agents: [own], episodes: 10, seed: 1 });
  assert.deepEqual(reactions(answer), [spin]);
  // It pushes against the spin, which is therefore positive half of the time.
  assertClose(answer.factors[0].changes.mean, 0.5, 0.08);

  const lander = await makeEnv("LunarLander-v3");
  const pilot = await loadPilot("ppo", lander);
  const { factors } = await sensitivity({ env: lander, agents: [pilot], episodes: 3, seed: 1 });
  for (const { name, example } of factors.filter((it) => it.reacts)) {
    assert.deepEqual(example.editedState, { ...example.state, [name]: example.edit.to });
    assert.deepEqual(pilot.probabilities(example.editedState), example.editedProbabilities);
  }
  assert.ok(factors[0].changes.mean > 0.2);
});

/** Fills one observation anew at every step, with independent draws. */
function dice(steps) {
  const observation = { dice: new Float32Array(2), colour: "red", constant: 1 };
  let [draw, step] = [seeded(1), 0];
  const roll = () => {
    observation.dice.set([draw(1000), draw(1000)]);
    observation.colour = ["red", "blue"][draw(2)];
    return observation;
  };
  return {
    actionSpace: { n: 2 },
    reset({ seed }) {
      [draw, step] = [seeded(seed + 1), 0];
      return [roll(), { threshold: 250 }];
    },
    step: () => [roll(), 0, ++step === steps, false, { threshold: 250 }],
  };
}

test("in your own environment, each value of an observation is tried", async () => {
  const ask = (act, more) =>
    sensitivity({ env: dice(200), agents: { act }, episodes: 8, seed: 1, ...more });
  const answer = await ask(({ dice }, _, { info }) => Number(dice[1] < info.threshold));
  assert.deepEqual(reactions(answer), ["dice_1"]);
  assert.equal(factor(answer, "constant").trials, 0);
  const { state, editedState, edit } = answer.factors[0].example;
  assert.deepEqual(editedState, { ...state, dice: Float32Array.of(state.dice[0], edit.to) });

  const drawing = await ask(({ colour }, _, { random }) =>
    Number(colour === "red" && random() < 0.5),
  );
  assert.deepEqual([reactions(drawing), drawing.noisy], [["colour"], false]);
  assert.deepEqual(reactions(await ask((_, __, { random }) => Number(random() < 0.5))), []);
  await fails(
    () => ask(() => 0, { env: { ...dice(5), actionSpace: undefined } }),
    "invalid-argument",
    /^actions is undefined/,
  );
});

test("the interval covers the true share", async () => {
  const agent = { act: ({ dice }) => Number(dice[0] < 250) };
  let covered = 0;
  for (let seed = 0; seed < 30; seed++) {
    const { factors } = await sensitivity({ env: dice(10), agents: agent, episodes: 10, seed });
    const { low, high } = factors[0].changes;
    covered += Number(low <= 2 * 0.25 * 0.75 && 2 * 0.25 * 0.75 <= high);
  }
  assert.ok(covered >= 25, `${covered}`);
});

test("what cannot be tested is refused", async () => {
  await fails(() => sensitivity(), "invalid-argument", /options/);
  await fails(() => beside(agents[0], { player: 2 }), "invalid-argument", /player/);
  await fails(() => beside(agents[0], { episodes: 1001 }), "invalid-argument", /1 to 1000/);
  await fails(() => beside(agents[0], { env: {} }), "invalid-argument", /env/);
  const wide = { ...dice(1), reset: () => [Array(300).fill(0)] };
  await fails(
    () => sensitivity({ env: wide, maxSteps: 1, agents: { act: () => 0 } }),
    "limit",
    /300 values/,
  );
});
