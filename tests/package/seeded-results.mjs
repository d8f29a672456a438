// Seeded results of any built checkout, through its public API alone.
//   node tests/package/seeded-results.mjs <checkout>           prints the hash of every result
//   node tests/package/seeded-results.mjs <checkout> <name>    prints one result, for `diff`

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Maze, Nim, Race } from "./small-environments.mjs";

const CHOICES = ["greedy", "stochastic"].flatMap((strategy) =>
  ["nearest", "uniform", "coarser"].map((fallback) => ({ strategy, fallback })),
);

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
const pick = (object, ...keys) => Object.fromEntries(keys.map((key) => [key, object[key]]));

// The intervals are left out: they have used Student's t since the release.
const returnsOf = (result) => pick(result, "mean", "sd", "returns");
const fidelityOf = (fidelity) => ({
  original: returnsOf(fidelity.original),
  surrogate: returnsOf(fidelity.surrogate),
  ...pick(fidelity, "transferredLearning", "deviationRatio", "agreement", "logLoss", "unseen"),
  entropy: pick(fidelity.entropy, "total", "agent", "world"),
});

const textOf = (result) => (typeof result === "string" ? result : JSON.stringify(result, null, 1));
export const hashOf = (result) => createHash("sha256").update(textOf(result)).digest("hex");

/** By name, a function that computes each result. Names that begin with "shared" read ../shared. */
export async function seededResults(checkout) {
  const require = createRequire(resolve(checkout, "package.json"));
  const entries = ["policygraph", "policygraph/overcooked", "policygraph/onnx"].map(
    (name) => import(pathToFileURL(require.resolve(name))),
  );
  const api = Object.assign({}, ...(await Promise.all(entries)));
  await api.init();
  return { ...kitchens(api), ...ownEnvironments(api), ...files(api) };
}

/** What a run gives: its graph and its returns. */
async function watch({ PolicyGraph, play }, run) {
  return [(await PolicyGraph.fit(run)).save(), returnsOf(await play(run))];
}

/** Fidelity with each strategy and fallback. The graph is small, so that the fallbacks are used. */
async function evaluateEach({ PolicyGraph, evaluate }, run, episodes) {
  const graph = await PolicyGraph.fit({ ...run, episodes, seed: 11 });
  const figures = [];
  for (const choice of CHOICES) {
    figures.push(fidelityOf(await evaluate({ ...run, graph, ...choice })));
  }
  return figures;
}

function kitchens(api) {
  const { Kitchen, PolicyGraph, humanGames, loadAgent, recordGames } = api;
  async function setUp(kitchen, sources, changes = {}) {
    const env = new Kitchen(kitchen, { horizon: 150 });
    const load = (source) => (typeof source === "string" ? loadAgent(source, env) : source);
    const agents = await Promise.all(sources.map(load));
    const discretizer = env.predicates("D14");
    return { env, agents, discretizer, episodes: 4, seed: 7, workers: 0, ...changes };
  }
  const record = async (run) => [
    ...(await watch(api, run)),
    returnsOf(await api.play({ ...run, reward: "total" })),
    (await recordGames(run)).map((game) => game.save()),
  ];
  const recorded = (kitchen, sources, changes) => async () =>
    record(await setUp(kitchen, sources, changes));
  const evaluated = (kitchen, sources, changes) => async () =>
    evaluateEach(api, await setUp(kitchen, sources, changes), 2);
  const custom = {
    name: "custom",
    act: ({ players, timestep }, player) => (timestep * 7 + players[player].position[0] ** 2) % 6,
  };
  const discretizer = ({ players, timestep }, player) => ({
    column: players[player].position[0],
    row: players[player].position[1],
    partner: players[1 - player].position.join(" "),
    beat: timestep % 5,
    held: players[player].held_object?.name ?? "nothing",
  });
  const trained = (algorithm) => async () => {
    const kitchen = new Kitchen("cramped_room");
    const agent = await api.train({ kitchen, algorithm, seed: 3, steps: 20_000, workers: 0 });
    return Buffer.from(agent.save()).toString("base64");
  };
  const adviceOf = (advice) => pick(advice, "logLoss", "states", "proposals", "together", "spare");

  return {
    ...Object.fromEntries(
      api.kitchenNames.flatMap((name) =>
        ["ppo", "scripted"].map((agent) => [`${name}: ${agent}`, recorded(name, [agent, agent])]),
      ),
    ),
    "kitchen: gail": recorded("coordination_ring", ["ppo-with-gail", "gail"], { player: 1 }),
    "kitchen: random": recorded("counter_circuit", ["random", "scripted"], { firstEpisode: 5 }),
    "kitchen: workers": recorded("cramped_room", ["ppo", "gail"], { episodes: 40, workers: 2 }),
    "kitchen: custom agent": recorded("cramped_room", [custom, "ppo"]),
    "kitchen: function discretizer": recorded("cramped_room", ["ppo", custom], { discretizer }),
    async "kitchen: predicate sets"() {
      const run = await setUp("forced_coordination", ["ppo", "ppo"]);
      const saved = [];
      for (const set of ["D11", "D12", "D13", "D14"]) {
        const discretizer = run.env.predicates(set, { asPublished: true });
        saved.push((await PolicyGraph.fit({ ...run, discretizer })).save());
      }
      return saved;
    },
    async "kitchen: surrogates"() {
      const run = await setUp("cramped_room", ["ppo", "gail"]);
      const graph = await PolicyGraph.fit({ ...run, episodes: 2, seed: 11 });
      const results = [];
      for (const choice of CHOICES) {
        const surrogate = graph.surrogate({ discretizer: run.discretizer, ...choice });
        results.push(await record({ ...run, agents: [surrogate, run.agents[1]] }));
      }
      return results;
    },
    "kitchen: fidelity": evaluated("cramped_room", ["gail", "ppo"], { player: 1, reward: "total" }),
    "kitchen: fidelity in workers": evaluated("cramped_room", ["ppo", "ppo"], { workers: 2 }),
    "kitchen: fidelity of a custom agent": evaluated("cramped_room", [custom, "scripted"]),
    "kitchen: fidelity through a function": evaluated("cramped_room", ["ppo", "gail"], {
      discretizer,
    }),
    async "kitchen: human games"() {
      const { env, discretizer } = await setUp("coordination_ring", []);
      const games = await humanGames(env);
      return [
        (await PolicyGraph.fromGames(games, { discretizer })).save(),
        (await PolicyGraph.fromGames(games, { discretizer, player: 1 })).save(),
        adviceOf(
          await api.proposePredicates({ games: games.slice(0, 6), discretizer, workers: 0 }),
        ),
      ];
    },
    async "kitchen: merge and project"() {
      const run = await setUp("asymmetric_advantages", ["ppo", "scripted"]);
      const graph = (await PolicyGraph.fit(run)).merge(await PolicyGraph.fit({ ...run, seed: 8 }));
      return [graph.save(), graph.project(["pot_state(Pot1)", "held"]).save()];
    },
    async "kitchen: proposePredicates"() {
      const run = await setUp("cramped_room", ["ppo", "ppo"], { episodes: 10 });
      const discretizer = run.env.predicates("D11");
      return adviceOf(await api.proposePredicates({ ...run, discretizer }));
    },
    async "kitchen: testWhyNot"() {
      const run = await setUp("cramped_room", ["ppo", "ppo"], { episodes: 1 });
      const { state } = (await recordGames(run))[0].replay()[30];
      const options = { env: run.env, agent: run.agents[0], maxTrials: 2000 };
      const answers = [];
      for (let action = 0; action < 6; action++) {
        const answer = await api.testWhyNot(action, state, options);
        // Which edits are best has been corrected since the release.
        answers.push(pick(answer, "verdict", "action", "usual", "probability", "probabilities"));
      }
      return answers;
    },
    "training: ppo": trained("ppo"),
    "training: gail": trained("gail"),
    "training: ppo-with-gail": trained("ppo-with-gail"),
    async "shared: ONNX agents"() {
      const run = await setUp("cramped_room", [], { episodes: 2 });
      const load = (name) =>
        api.loadOnnxAgent(read(`../shared/agents/${name}_cramped_room.onnx`), { kitchen: run.env });
      const agents = [await load("ppo_sp"), await load("sb3_alt")];
      return [await record({ ...run, agents }), await watch(api, { ...run, agents, workers: 2 })];
    },
  };
}

function ownEnvironments(api) {
  /** Prefers the first legal action, so that its graph has something to tell. */
  const agents = {
    act(_observation, _player, { mask = [1, 1, 1], random }) {
      const legal = [...mask.keys()].filter((action) => mask[action]);
      return legal[Math.floor(random() * random() * legal.length)];
    },
  };
  const runs = {
    gym: { env: new Maze(), actions: Maze.actions, discretizer: ([x, y]) => ({ x, y }) },
    "gym, cut short": { env: new Maze(), discretizer: ([x]) => x, maxSteps: 5, firstEpisode: 3 },
    parallel: { env: new Race(), player: ["hare", "tortoise"], discretizer: (seen) => seen },
    turns: { env: new Nim(), player: 1, discretizer: ({ left }) => ({ left, odd: left % 2 > 0 }) },
  };
  return Object.fromEntries(
    Object.entries(runs).flatMap(([name, options]) => {
      const run = { agents, episodes: 30, seed: 5, ...options };
      return [
        [`${name}: graph and returns`, () => watch(api, run)],
        [`${name}: fidelity`, () => evaluateEach(api, run, 2)],
      ];
    }),
  );
}

function files({ PolicyGraph, inspectTraces }) {
  async function count(file, options = {}) {
    const { summary, fidelity } = await inspectTraces(file, { ...options, workers: 0 });
    const graph = await PolicyGraph.fromTraces(file, { workers: 0, ...options });
    // The release summed the log-loss in another order, which shows in the 16th digit.
    const heldOut = fidelity && { ...fidelity, logLoss: fidelity.logLoss.toPrecision(12) };
    return [graph.save(), summary, heldOut];
  }
  const log = (name) => read(`data/traces/${name}.csv`);
  const [header, ...rows] = log("taxi_with_next")
    .toString()
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(",").slice(1));
  const asObject = (row) => Object.fromEntries(header.map((name, at) => [name, row[at]]));
  const asCounts = (row, count) => [...row.slice(2, 7), ...row.slice(8, 12), count].join();
  const savedPgeon = async (files) => (await PolicyGraph.fromPgeon(files, { workers: 0 })).save();
  const pgeonFiles = (stem, ...parts) =>
    Object.fromEntries(parts.map((part) => [part, read(`../shared/graphs/${stem}_${part}.csv`)]));

  return {
    ...Object.fromEntries(
      ["cartpole", "pursuit_parallel", "taxi", "taxi_with_next", "tictactoe_aec"].map((name) => [
        `traces: ${name}`,
        () => count(log(name)),
      ]),
    ),
    "traces: one agent, in a worker": () =>
      count(log("tictactoe_aec"), { agent: "player_2", workers: 1 }),
    "traces: given cuts": () => count(log("cartpole"), { cuts: { pole_angle: [-0.02, 0, 0.02] } }),
    "traces: JSON Lines": () => count(rows.map((row) => JSON.stringify(asObject(row))).join("\n")),
    "traces: counts": () =>
      count(
        [asCounts(header, "count"), ...rows.map((row, at) => asCounts(row, at + 1))].join("\n"),
        // Its rows repeat, so the column has to be named.
        { columns: { count: "count" } },
      ),
    async "traces: merge and project"() {
      const graph = await PolicyGraph.fromTraces(log("taxi"), { workers: 0 });
      const projected = graph.project(["passenger", "taxi_row"]);
      return [projected.save(), projected.merge(projected).save()];
    },
    async "pgeon: exported and read again"() {
      const graph = await PolicyGraph.fromTraces(log("taxi"), { workers: 0 });
      const [tables, gram] = [graph.export("pgeon"), graph.export("cypher")];
      return [
        tables.nodes,
        tables.edges,
        gram,
        await savedPgeon(tables),
        await savedPgeon({ gram }),
      ];
    },
    "shared: pgeon's files": async () => [
      await savedPgeon(pgeonFiles("pgeon-1.0.1/cartpole", "nodes", "edges")),
      await savedPgeon(pgeonFiles("pgeon-1.0.1/taxi", "nodes", "edges", "trajectories")),
      await savedPgeon(pgeonFiles("pgeon-main/taxi", "nodes", "edges")),
      await savedPgeon(pgeonFiles("published/pg_simple_24", "nodes", "edges")),
      await savedPgeon({ gram: read("../shared/graphs/pgeon-1.0.1/cartpole.gram") }),
    ],
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [checkout = ".", only] = process.argv.slice(2);
  const results = await seededResults(checkout);
  if (only) console.log([await results[only]()].flat(9).map(textOf).join("\n"));
  else {
    const hashes = {};
    for (const [name, compute] of Object.entries(results)) hashes[name] = hashOf(await compute());
    console.log(JSON.stringify(hashes, null, 2));
  }
}
