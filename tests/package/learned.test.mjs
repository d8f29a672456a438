// Predicates that are learned or defined for an agent that can be run.

import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, PolicyGraph } from "policygraph";
import { loadAgent, makeEnv } from "policygraph/envs";
import { loadOnnxAgent } from "policygraph/onnx";
import { recordGames } from "policygraph/overcooked";
import { Maze, Race } from "./small-environments.mjs";
import { fails, needsShared, readShared, setUp } from "./support.mjs";

const env = await makeEnv("MountainCar-v0");
const car = { env, agents: [await loadAgent("ppo", env)], episodes: 30, seed: 1 };
const learned = await PolicyGraph.fit({ ...car, learn: { maxStates: 8 } });
const greedy = { strategy: "greedy", episodes: 30, seed: 2 };

/** The tests on an observation's path, from the saved tree alone. */
function pathOf({ variables }, observation) {
  const path = {};
  for (const { name, test } of variables) {
    const [parent, answer] = test.parent ?? [];
    if (test.parent && path[variables[parent].name] !== ["no", "yes"][answer]) continue;
    const { terms, threshold } = test.question.atLeast;
    const sum = terms.reduce((sum, [column, weight]) => sum + weight * observation[column], 0);
    path[name] = sum >= threshold ? "yes" : "no";
  }
  return path;
}

function* observationsOf(seed) {
  let [[observation], hasEnded] = [env.reset({ seed }), false];
  while (!hasEnded) {
    yield observation;
    const [next, , terminated, truncated] = env.step(car.agents[0].act(observation));
    [observation, hasEnded] = [next, terminated || truncated];
  }
}

/** A point that is pushed towards the origin. The action is one number, or a list of two. */
class Slider {
  constructor(parts) {
    this.parts = parts;
  }

  reset({ seed }) {
    [this.at, this.time] = [[(seed % 201) / 50 - 2, (seed % 97) / 24 - 2].slice(0, this.parts), 0];
    return [Float32Array.from(this.at)];
  }

  step(action) {
    assert.equal(Array.isArray(action), this.parts > 1);
    this.at = this.at.map((at, part) => at + 0.3 * [action].flat()[part]);
    return [Float32Array.from(this.at), -Math.hypot(...this.at), false, ++this.time === 15];
  }
}

test("a learned graph counts the agent's own episodes, and plays without a discretizer", async () => {
  const grid = await PolicyGraph.fit(car);
  assert.ok(learned.stats.nodes <= 8);
  assert.equal(learned.stats.decisions, grid.stats.decisions);
  assert.deepEqual(learned.sources, grid.sources);
  assert.deepEqual(
    [grid, learned].map((graph) => JSON.parse(graph.save()).version),
    [1, 2],
  );
  assert.ok(JSON.parse(learned.save()).asked.length > 0);
  const graph = PolicyGraph.load(learned.save());
  assert.ok((await evaluate({ ...car, ...greedy, graph })).kept > 0.97);
});

test("the seed fixes it, for any number of workers", async () => {
  for (const workers of [0, 3]) {
    const again = await PolicyGraph.fit({ ...car, learn: { maxStates: 8 }, workers });
    assert.equal(again.save(), learned.save());
  }
});

test("plain numbers are answered by their leaf, and why-not's changes get where they say", () => {
  let changed = 0;
  for (const observation of observationsOf(5)) {
    const path = pathOf(learned.vocabulary, observation);
    assert.deepEqual(learned.describe(observation).state, path);
    assert.deepEqual(learned.what({ ...observation, unused: 1 }), learned.what(path));
    for (const { changes, state } of learned.whyNot(0, observation).alternatives) {
      const edited = { ...observation };
      for (const { variable, from, to } of changes) {
        assert.equal(Number(from), observation[variable]);
        edited[variable] = Number(to);
      }
      assert.deepEqual(pathOf(learned.vocabulary, edited), state);
      assert.equal(learned.what(edited).actions[0].action, "0");
      changed++;
    }
  }
  assert.ok(changed > 50);
  assert.equal(
    learned.what({ position: 0, velocity: null }).decisions,
    learned.what({ position: 0 }).decisions,
  );
  const [{ changes }] = learned.whyNot(0, { velocity: 0.05 }).alternatives;
  assert.equal(changes.find(({ variable }) => variable === "velocity").from, "0.05");
  assert.throws(() => learned.what({ positon: 0, velocity: 0.001 }), /"positon".*position/);
  assert.throws(() => learned.what({ position: "left", velocity: 0 }), /expected a number/);
});

test("a projection is the graph of the pruned tree, and graphs of one tree merge", async () => {
  const names = learned.vocabulary.variables.map(({ name }) => name);
  const counts = (graph) => {
    const { nodes, edges } = JSON.parse(graph.save());
    return { nodes, edges };
  };
  const pruned = learned.project(names.slice(0, 2));
  assert.deepEqual(counts(pruned), counts(await PolicyGraph.fit({ ...car, discretizer: pruned })));
  const asked = (graph) =>
    JSON.parse(graph.save())
      .asked.flatMap((leaf) => leaf[2])
      .reduce((a, b) => a + b);
  assert.equal(asked(pruned), asked(learned));

  const later = await PolicyGraph.fit({ ...car, discretizer: learned, firstEpisode: 30 });
  const whole = await PolicyGraph.fit({ ...car, discretizer: learned, episodes: 60 });
  assert.deepEqual(counts(learned.merge(later)), counts(whole));
  assert.equal(asked(later.merge(learned)), asked(learned));
  assert.throws(() => learned.merge(pruned), /learned different predicates/);
});

test("a defined number joins the variables, and its bins hold what it says", async () => {
  const define = { speed: "abs(velocity)", leftward: "velocity < 0" };
  const options = { ...car, define, cuts: { speed: [0.02] }, episodes: 1, seed: 5 };
  const graph = await PolicyGraph.fit({ ...options, workers: 1 });
  const seen = [...observationsOf(5)];
  const slow = seen.filter(({ velocity }) => Math.abs(velocity) < 0.02);
  assert.equal(graph.what({ speed: 0 }).decisions, slow.length);
  assert.equal(
    graph.what({ leftward: true }).decisions,
    seen.filter((it) => it.velocity < 0).length,
  );
  assert.deepEqual(graph.what(seen[9]), graph.what(graph.describe(seen[9]).state));
  assert.ok((await evaluate({ ...car, ...greedy, graph })).agreement > 0.5);
});

test("in a kitchen it learns from play and from games, and takes definitions", async () => {
  const { env, agents } = await setUp("forced_coordination", ["ppo", "ppo"]);
  const run = { env, agents, episodes: 10, seed: 1, player: 1 };
  const graph = await PolicyGraph.fit({ ...run, learn: { maxStates: 64 } });
  const { transferredLearning } = await evaluate({ ...run, ...greedy, graph, baseline: false });
  assert.ok(graph.stats.nodes <= 64 && transferredLearning > 0.97);
  const everything = env.predicates("all").describe(env.state, 1);
  assert.deepEqual(graph.what(everything), graph.what(graph.describe(everything).state));
  assert.throws(() => graph.what({ held: "Onoin" }), /Onoin.*Onion/);

  const discretizer = env.predicates(["held", "facing"]);
  const games = await recordGames({ ...run, episodes: 2 });
  const few = await PolicyGraph.fromGames(games, { discretizer, learn: true });
  assert.deepEqual(
    few.vocabulary.columns.map(({ name }) => name),
    ["held", "facing"],
  );

  const define = { blocked: 'ahead == "Pot"' };
  const defined = await PolicyGraph.fit({ ...run, discretizer, define });
  const plain = await PolicyGraph.fit({ ...run, discretizer: env.predicates(["ahead"]) });
  assert.deepEqual(defined.what({ blocked: true }).actions, plain.what({ ahead: "Pot" }).actions);
});

test("your own environment needs no discretizer, and is played within its masks", async () => {
  const act = ([x]) => (x < 4 ? "east" : "south");
  const run = { env: new Maze(), agents: { act }, actions: Maze.actions, episodes: 20, seed: 1 };
  const graph = await PolicyGraph.fit({ ...run, learn: true });
  assert.deepEqual(
    graph.vocabulary.variables.map(({ name }) => name),
    ["obs_0 >= 4"],
  );
  assert.equal(graph.surrogate({ strategy: "greedy" }).act([4, 0]), 1);
  assert.equal((await evaluate({ ...run, ...greedy, graph })).kept, 1);

  const defined = await PolicyGraph.fit({ ...run, define: { atWall: "obs_0 == 4" } });
  assert.equal(defined.what({ atWall: true }).actions[0].action, "south");
  assert.equal(defined.what({ obs_0: 4, obs_1: 1 }).actions[0].probability, 1);
});

test("your own function gives the columns, for several players and in a built-in environment", async () => {
  const agents = { act: (_, player) => 2 - player };
  const discretizer = (_, player) => ({ kind: ["hare", "tortoise"][player] });
  const race = { env: new Race(), agents, discretizer, player: [0, 1], episodes: 10, seed: 1 };
  const graph = await PolicyGraph.fit({ ...race, learn: true });
  assert.equal(graph.what({ kind: "tortoise" }).actions[0].action, "1");

  const own = { ...car, episodes: 5, discretizer: ({ velocity }) => ({ pace: 100 * velocity }) };
  const paced = await PolicyGraph.fit({ ...own, learn: { maxStates: 2, rounds: 2 } });
  assert.match(paced.vocabulary.variables[0].name, /^pace >= /);
  assert.ok((await evaluate({ ...own, ...greedy, episodes: 5, graph: paced })).agreement > 0.8);
});

test("continuous actions of one number or several are clustered, and played as they were given", async () => {
  for (const parts of [1, 2]) {
    const push = (at) => Array.from(at, (number) => -Math.tanh(2 * number));
    const act = (at) => (parts > 1 ? push(at) : push(at)[0]);
    const run = { env: new Slider(parts), agents: { act }, episodes: 40, seed: 1 };
    const graph = await PolicyGraph.fit({ ...run, learn: { rounds: 3 } });
    assert.equal(graph.vocabulary.actions.length, parts > 1 ? 24 : 7);
    const { original, surrogate, random } = await evaluate({ ...run, ...greedy, graph });
    assert.ok(surrogate.mean - random.mean > 0.85 * (original.mean - random.mean));
  }
});

test("a lander's model is asked, and 32 states land", needsShared, async () => {
  const env = await makeEnv("LunarLander-v3");
  const bytes = readShared("gymnasium/agents/ppo_lunarlander.onnx");
  const run = { env, agents: [await loadOnnxAgent(bytes, { env, choose: "greedy" })] };
  const graph = await PolicyGraph.fit({ ...run, learn: { maxStates: 32 }, episodes: 75, seed: 1 });
  const { kept } = await evaluate({ ...run, ...greedy, graph });
  assert.ok(graph.stats.nodes <= 32 && kept > 0.95, `${kept}`);
});

test("it reports progress, can be cancelled, and refuses bad options by name", async () => {
  const reports = [];
  await PolicyGraph.fit({ ...car, learn: true, onProgress: ({ done }) => reports.push(done) });
  assert.deepEqual(
    reports,
    reports.toSorted((a, b) => a - b),
  );
  assert.equal(reports.at(-1), car.episodes);
  const controller = new AbortController();
  const onProgress = ({ done }) => done > 5 && controller.abort();
  await fails(
    () => PolicyGraph.fit({ ...car, learn: true, signal: controller.signal, onProgress }),
    "cancelled",
  );

  for (const [options, message] of [
    [{ learn: { maxStates: 1 } }, /maxStates is 1; expected .* 2 to 256/],
    [{ learn: { states: 8 } }, /key of learn/],
    [{ learn: 8 }, /learn is 8/],
    [{ learn: true, cuts: { speed: [1] } }, /cuts/],
    [{ learn: true, discretizer: learned }, /discretizer is a graph/],
    [{ define: { velocity: "1" } }, /define.velocity/],
    [{ define: { speed: "abs(" } }, /define.speed/],
    [{ define: { speed: "abs(velocity)" }, cuts: { velocity: [0] } }, /cuts.velocity/],
  ]) {
    await fails(() => PolicyGraph.fit({ ...car, ...options }), "invalid-argument", message);
  }
});
