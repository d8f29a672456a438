// Causes tested by replay, where the truth is planted or can be played by hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { Episodes } from "policygraph";
import { loadAgent, makeEnv } from "policygraph/envs";
import { loadOnnxAgent } from "policygraph/onnx";
import { recordGames } from "policygraph/overcooked";
import { finishEpisode } from "./gymnasium.mjs";
import { fails, needsShared, readShared, setUp } from "./support.mjs";

const countsOf = (it) => [it.episodes, it.failuresBefore, it.failuresAfter];
/** A column that any two agents share. */
const byTime = ({ timestep }) => ({ late: timestep > 200 });
const pole = await makeEnv("CartPole-v1");
const leaning = { act: ({ pole_angle }) => Number(pole_angle > 0) };

/** A job of ten steps, which times out once. `doomed` says which runs fail, given the reply to that. */
class Job {
  actionSpace = { n: 2 };

  constructor(doomed) {
    this.doomed = doomed;
  }

  reset({ seed }) {
    Object.assign(this, { seed, time: 0, reply: null });
    return [this.#observation(), { seed }];
  }

  step(action) {
    if (this.#observation().timeout) this.reply = action;
    const isOver = ++this.time === 10;
    const reward = isOver && !this.doomed(this) ? 1 : 0;
    return [this.#observation(), reward, isOver, false, { seed: this.seed }];
  }

  #observation = () => ({ timeout: this.time === 2 + (this.seed % 3), size: this.seed % 7 });
}

function jobs(doomed, replies = ({ random }) => Number(random() < 0.5)) {
  const act = ({ timeout }, _, turn) => (timeout ? replies(turn) : Number(turn.random() < 0.5));
  const run = { env: new Job(doomed), agents: { act }, actions: ["ignore", "retry"] };
  return Episodes.record({ ...run, episodes: 120, seed: 1 });
}

test(
  "the A2C lander's log: the sideways speed at the start is confirmed",
  needsShared,
  async () => {
    const env = await makeEnv("LunarLander-v3");
    const model = readShared("gymnasium/agents/a2c_lunarlander.onnx");
    const agents = [await loadOnnxAgent(model, { env, choose: "greedy" })];
    const log = gunzipSync(readShared("gymnasium/logs/a2c_lunarlander.csv.gz")).toString();
    const numbered = env.features.map((_, position) => `obs_${position}`);
    const renamed = log.replace(env.features.map(({ name }) => name).join(), numbered.join());
    for (const [text, variable] of [
      [log, "vx"],
      [renamed, "obs_2"],
    ]) {
      const episodes = await Episodes.fromTraces(text);
      const answer = await episodes.whyFail(undefined, { env, agents });
      const [{ tested, replay, text: sentence }] = answer.causes;
      assert.deepEqual(
        [tested, replay.confirmed, Object.keys(replay.changed)],
        [true, true, [variable]],
      );
      assert.ok(replay.failuresBefore >= 0.7 * replay.episodes && replay.failuresAfter <= 2);
      assert.ok(answer.text.endsWith(sentence) && sentence.endsWith("That confirms the cause."));
      assert.doesNotMatch(answer.text, /not tested/);
      const { before, after } = replay.example;
      assert.deepEqual(after[0].state, { ...before[0].state, vx: replay.changed[variable] });
      assert.equal(Math.round(before.at(-1).score - before.at(-2).score), -100);
      assert.ok(after.at(-1).score > before.at(-1).score);
    }

    const episodes = await Episodes.fromTraces(log);
    assert.deepEqual((await episodes.whyFail()).causes[0].replay, null);
    const other = await episodes.whyFail(undefined, { env, agents: [await loadAgent("ppo", env)] });
    assert.equal(other.causes[0].replay.confirmed, false);
    assert.match(other.text, /do not recur unchanged/);
  },
);

test("the counts are those of playing each case by hand, its earlier steps included", async () => {
  let latest = 0;
  const random = await loadAgent("random", pole);
  for (const [agent, failure, limit] of [
    [leaning, "steps < 38", 38],
    [random, "return < 16", 16],
  ]) {
    const episodes = await Episodes.record({ env: pole, agents: [agent], episodes: 70, seed: 1 });
    const { causes } = await episodes.whyFail(failure, { env: pole, agents: [leaning] });
    const [{ cases, replay }] = causes;
    const failsFrom = (changed) =>
      cases.filter(({ index, step }) => {
        pole.reset({ state: { ...episodes.frames(index)[step].state, ...changed } });
        return step + finishEpisode(pole, leaning).steps < limit;
      }).length;
    assert.deepEqual(countsOf(replay), [cases.length, failsFrom({}), failsFrom(replay.changed)]);
    latest = Math.max(latest, ...cases.map(({ step }) => step));
  }
  assert.ok(latest > 3);
});

test("a start that only goes with failing is not confirmed, even without the agent", async () => {
  const agent = await loadAgent("random", pole);
  const all = await Episodes.record({ env: pole, agents: [agent], seed: 1 });
  agent.dispose();
  // The cart's place has no effect on the pole, or on random play.
  const isRight = ({ index }) => all.steps(index)[0].observation.cart_position > 0;
  const planted = all.filter((it) => it.steps < 22 === isRight(it));
  const [cause] = (await planted.whyFail("steps < 22")).causes;
  assert.deepEqual([cause.variables, cause.tested], [["cart_position"], true]);
  const { confirmed, rescued, example } = cause.replay;
  assert.deepEqual([confirmed, rescued, example], [false, 0, null]);
  assert.match(cause.text, /does not bear the cause out/);
  assert.equal((await planted.whyFail("steps < 22", { test: false })).causes[0].tested, false);
});

test("a column of your own is not taken for the feature of its name", async () => {
  const run = { env: pole, agents: [leaning], episodes: 70, seed: 1 };
  const scaled = (by) => (seen) =>
    Object.fromEntries(Object.entries(seen).map(([name, value]) => [name, by * value]));
  for (const by of [1, 10]) {
    const episodes = await Episodes.record({ ...run, discretizer: scaled(by) });
    assert.equal((await episodes.whyFail("steps < 38")).causes[0].tested, by === 1);
  }
});

test("a choice is overruled wherever its conditions hold", async () => {
  const env = await makeEnv("MountainCar-v0");
  const drive = ({ velocity }, isLazy) => (velocity <= 0 ? 0 : isLazy ? 1 : 2);
  let starts = 0;
  const moody = {
    act(seen) {
      if (seen.velocity === 0 && seen.position > -1) starts++;
      return drive(seen, starts % 2 === 0);
    },
  };
  const episodes = await Episodes.record({ env, agents: [moody], episodes: 40, seed: 1 });
  const lazy = { act: (seen) => drive(seen, true) };
  const [cause] = (await episodes.whyFail("truncated", { env, agents: [lazy] })).causes;
  assert.deepEqual([cause.kind, cause.replay.confirmed], ["choice", true]);
  const holds = (state) =>
    cause.conditions.every(({ variable, absolute, atLeast = -Infinity, below = Infinity }) => {
      const value = absolute ? Math.abs(state[variable]) : state[variable];
      return value >= atLeast && value < below;
    });
  const { before, after } = cause.replay.example;
  for (const [frames, overrules] of [
    [before, false],
    [after, true],
  ]) {
    for (const { state, actions } of frames.slice(0, -1)) {
      const chosen = String(lazy.act(state));
      const isReplaced = overrules && holds(state) && cause.actions.includes(chosen);
      assert.equal(String(actions[0]), isReplaced ? cause.instead : chosen);
    }
  }
});

test("in your own environment a choice is replayed from its seed, and a start is not", async () => {
  const real = await jobs(({ reply }) => reply === 0);
  for (const failure of ["return == 0", { stalledFor: 10 }]) {
    const [{ kind, instead, replay }] = (await real.whyFail(failure)).causes;
    assert.deepEqual([kind, instead], ["choice", "retry"]);
    assert.deepEqual(
      [replay.failuresBefore, replay.failuresAfter, replay.confirmed, replay.example],
      [30, 0, true, null],
    );
  }

  // The agent gives up on the runs that it knows to be lost.
  const isLost = ({ seed }) => seed % 11 < 5;
  const resigned = await jobs(isLost, ({ info }) => Number(!isLost(info)));
  const [cause] = (await resigned.whyFail("return == 0")).causes;
  assert.deepEqual(
    [cause.kind, cause.replay.rescued, cause.replay.confirmed],
    ["choice", 0, false],
  );

  const [start] = (await (await jobs(({ seed }) => seed % 7 > 4)).whyFail("return == 0")).causes;
  assert.deepEqual([start.kind, start.tested, start.replay], ["start", false, null]);
  assert.match(start.text, /not tested\.$/);
});

test("a log that does not suit the environment is refused, and an outcome is not replayed", async () => {
  const recorded = await Episodes.record({ env: pole, agents: [leaning], episodes: 70, seed: 1 });
  const rows = recorded.list().flatMap(({ index, steps }) =>
    recorded
      .steps(index)
      .slice(0, -1)
      .map(({ observation, action, reward }, step) =>
        JSON.stringify({
          episode: index,
          step,
          ...observation,
          action,
          reward,
          success: steps >= 38,
        }),
      ),
  );
  const log = await Episodes.fromTraces(rows.join("\n"));
  const given = { env: pole, agents: [leaning] };
  const expected = (await recorded.whyFail("steps < 38")).causes[0].replay;
  const { replay } = (await log.whyFail("steps < 38", given)).causes[0];
  assert.deepEqual(countsOf(replay), countsOf(expected));
  const unjudged = await log.whyFail("not success", given);
  assert.equal(unjudged.causes[0].tested, false);
  assert.match(unjudged.text, /A replay lacks a value/);

  const car = { env: await makeEnv("MountainCar-v0"), agents: [leaning] };
  const kitchen = await setUp();
  const games = await Episodes.fromGames(await recordGames(kitchen));
  await fails(
    () => log.whyFail("steps < 38", car),
    "mismatch",
    /expected numbers in position, velocity/,
  );
  await fails(() => recorded.whyFail("steps < 38", car), "mismatch", /CartPole/);
  await fails(() => games.whyFail("steps < 38", kitchen), "mismatch", /from makeEnv/);
  await fails(() => log.whyFail("steps < 38", { env: pole }), "invalid-argument", /^agents/);
  await fails(
    () => log.whyFail("steps < 38", { ...given, env: new Job() }),
    "invalid-argument",
    /^env/,
  );
});

test("replays report progress, and can be cancelled", async () => {
  const episodes = await Episodes.record({ env: pole, agents: [leaning], episodes: 70, seed: 1 });
  const reports = [];
  await episodes.whyFail("steps < 38", { onProgress: (it) => reports.push(it) });
  assert.equal(
    reports.findIndex(({ done, total }) => done === total),
    reports.length - 1,
  );
  const stop = new AbortController();
  const agents = [{ act: () => stop.abort() ?? 0 }];
  await fails(
    () => episodes.whyFail("steps < 38", { env: pole, agents, signal: stop.signal }),
    "cancelled",
  );
});

test("two agents are asked about the same states, in each other's seats too", async () => {
  const {
    env,
    agents: [random],
  } = await setUp("cramped_room", ["random"]);
  const always = (action) => ({ act: () => action });
  const run = { env, discretizer: byTime, episodes: 8, seed: 1 };
  const first = await Episodes.record({ ...run, agents: [always("Stay"), random] });
  const second = await Episodes.record({ ...run, agents: [random, always("Interact")], player: 1 });
  const { acts, text } = await first.differences(second);
  assert.equal(acts[0].tested, true);
  assert.match(
    acts[0].text,
    /stay.* in 100% against 0%, .*interact in 100% against 0%\. That confirms the/,
  );
  assert.ok(text.includes(acts[0].text));
  assert.equal((await first.differences(second, { test: false })).acts[0].tested, false);

  const elsewhere = await setUp("coordination_ring", ["random", "random"]);
  const third = await Episodes.record({ ...run, ...elsewhere, discretizer: byTime });
  assert.equal((await first.differences(third)).acts[0].tested, false);
});

test("a difference that lies in the states alone is not borne out", async () => {
  const {
    env,
    agents: [random],
  } = await setUp("cramped_room", ["random"]);
  // One agent, which copies the way that its partner faces. The columns leave that out.
  const copying = { act: ({ players }) => (players[1].orientation[0] > 0 ? "Stay" : "Interact") };
  const [first, second] = await Promise.all(
    [random, { act: () => 2 }].map((partner) =>
      Episodes.record({
        env,
        agents: [copying, partner],
        discretizer: byTime,
        episodes: 8,
        seed: 1,
      }),
    ),
  );
  const [{ tested, text }] = (await first.differences(second)).acts;
  assert.equal(tested, true);
  assert.match(text, /does not bear it out/);
});

test("a kitchen's stalls are replayed for the length of a stretch", async () => {
  const { env, agents } = await setUp("coordination_ring", ["ppo", "gail"]);
  const episodes = await Episodes.record({ env, agents, episodes: 60, seed: 1 });
  const { causes } = await episodes.whyFail({ stalledFor: 20 });
  assert.deepEqual(
    causes.map(({ tested }) => tested),
    causes.map(({ kind }) => kind === "choice"),
  );
  const idle = { act: () => "Stay" };
  const stuck = await episodes.whyFail({ stalledFor: 20 }, { env, agents: [idle, idle] });
  const { replay } = stuck.causes.find(({ kind }) => kind === "choice");
  assert.equal(replay.failuresBefore, replay.episodes);
});
