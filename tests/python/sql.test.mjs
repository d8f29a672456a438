// `graph.sql()` in the real DuckDB: a query's counts must equal `fromTraces`' on the same rows.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { PolicyGraph } from "policygraph";
import { loadAgent, makeEnv } from "policygraph/envs";
import { installPythonTools } from "../../scripts/lib/test-tools.mjs";
import { examplesIn, root } from "../examples.mjs";
import { fails, seeded, temporaryFolder } from "../package/support.mjs";
import { awkwardRows, picker, randomDefinitions, toCsv } from "./random-logs.mjs";

const interpreter = installPythonTools();
const folder = temporaryFolder();
const sample = (name) => readFileSync(join(root, `data/traces/${name}.csv`), "utf8");
const named = (name) => `"${name.replaceAll('"', '""')}"`;

/** The error of each list of statements, or null. */
function inDuckDb(scripts) {
  const options = { cwd: folder, input: JSON.stringify(scripts), encoding: "utf8" };
  return JSON.parse(execFileSync(interpreter, [join(root, "tests/python/run_sql.py")], options));
}

/** Statements that load a log, with its own types or as text, and save a query's result. */
function script(name, log, query, { isText = false, table = "steps", format = "csv" } = {}) {
  writeFileSync(join(folder, `${name}.log.csv`), log);
  const reading = `read_csv('${name}.log.csv', header = true, escape = '"', all_varchar = ${isText})`;
  return [
    `CREATE TABLE ${named(table)} AS FROM ${reading}`,
    `COPY (${query}) TO '${name}.${format}'`,
  ];
}

/** By name, whatever their order: the variables, each state's visits and decisions, and the edges. */
function countsOf(graph) {
  const { vocabulary, nodes, edges } = JSON.parse(graph.save());
  const { variables, actions } = vocabulary;
  const states = nodes.map(({ state }) =>
    JSON.stringify(state.map((it, at) => variables[at].values[it].name)),
  );
  const decisions = (node) =>
    node.decisions.flatMap((it, at) => (it ? `${actions[at].name}: ${it}` : []));
  return {
    variables: variables.map(({ name }) => name),
    nodes: nodes.map((node, at) => `${states[at]} ${node.visits} ${decisions(node).sort()}`).sort(),
    edges: edges
      .map(
        ([from, action, to, count]) =>
          `${states[from]} ${actions[action].name} ${states[to]} ${count}`,
      )
      .sort(),
  };
}

/** Each case is a log, the options of `fromTraces`, and optionally those of `sql` and the table. */
async function assertCountedAlike(cases) {
  const runs = [];
  for (const [name, [log, options, { sql, ...how } = {}]] of Object.entries(cases)) {
    const graph = PolicyGraph.load((await PolicyGraph.fromTraces(log, options)).save());
    for (const [isText, format] of [
      [false, "csv"],
      [true, "parquet"],
    ]) {
      const [file, query] = [`${name}-${format}`, graph.sql(how.table ?? "steps", sql)];
      runs.push({
        graph,
        file: `${file}.${format}`,
        script: script(file, log, query, { ...how, isText, format }),
      });
    }
  }
  const errors = inDuckDb(runs.map((run) => run.script));
  for (const [index, { graph, file }] of runs.entries()) {
    assert.equal(errors[index], null, `${file}: ${errors[index]}`);
    const result = readFileSync(join(folder, file));
    const restored = await PolicyGraph.fromTraces(result, { discretizer: graph });
    assert.deepEqual(countsOf(await PolicyGraph.fromTraces(result)), countsOf(graph), file);
    assert.deepEqual(countsOf(restored), countsOf(graph), file);
    assert.deepEqual(restored.vocabulary, graph.vocabulary, file);
  }
}

/** Episodes of 2 to 7 steps. `change` gives each row's other columns. */
function walk(seed, change = (row) => row, episodes = 40) {
  const [draw, rows] = [seeded(seed), []];
  for (let episode = 0; episode < episodes; episode++) {
    const length = 2 + draw(6);
    for (let step = 0; step < length; step++) {
      const [x, y] = [draw(3), draw(1000) / 999];
      const row = { episode, step, x, y, action: draw(8) ? Number(x + 2 * y > 2) : 2 };
      rows.push(change({ ...row, terminated: step === length - 1 }, draw, rows.length));
    }
  }
  return rows;
}

const walked = (change) => toCsv(walk(1, change));
const CUTS = { cuts: { y: [0.5] } };

describe("a query in DuckDB", { skip: !interpreter && "it needs Python 3.11 or later" }, () => {
  test("counts the sample logs, by cuts and by trees", async () => {
    const names = ["cartpole", "pursuit_parallel", "taxi", "taxi_with_next", "tictactoe_aec"];
    const cases = names.flatMap((name) => [
      [name, [sample(name), {}]],
      [`${name}-tree`, [sample(name), { learn: { maxStates: 24 } }]],
    ]);
    await assertCountedAlike({
      ...Object.fromEntries(cases),
      agent: [sample("tictactoe_aec"), { agent: "player_2" }],
      unlinked: [sample("taxi_with_next"), { columns: { next: null } }],
    });
  });

  test("computes definitions and tests as the engine does, whatever the cells", async () => {
    const [log, long] = [400, 2000].map((rows) => toCsv(awkwardRows(1, rows)));
    const defined = (seed) => [
      log,
      randomDefinitions(seed, 60),
      { sql: { columns: { next: null } } },
    ];
    await assertCountedAlike({
      ...Object.fromEntries([1, 2, 3].map((seed) => [seed, defined(seed)])),
      bins: [log, { cuts: { x: [-1, 0.1, 1e17], "y`s [0]": [] } }],
      tree: [long, { learn: true, define: { far: "abs(x) > 1", gap: "1 / x" } }],
    });
  });

  test("links rows as the reader does", async () => {
    const [pick, maybe] = [picker(1), (draw, value) => (draw(4) ? value : "")];
    const shuffled = walk(1)
      .map((row) => [pick([1, 2, 3, 4]), row])
      .sort(([a], [b]) => a - b);
    const twice = (role) =>
      toCsv([0, 1].flatMap((it) => walk(it + 1, (row) => ({ [role]: it, ...row }))));
    const withNext = (name) =>
      walked((row, draw) => ({
        ...row,
        x: maybe(draw, row.x),
        y: maybe(draw, row.y),
        action: maybe(draw, row.action),
        [name("x")]: maybe(draw, draw(4)),
        [name("y")]: maybe(draw, draw(9) / 7),
      }));
    const time = (at) => new Date(1.7e12 + 1500 * at).toISOString();
    const plain = { ...CUTS, autoreset: "disabled", observed: "before" };
    const logs = {
      shuffled: toCsv(shuffled.map(([, row]) => row)),
      ...Object.fromEntries(["run", "env_id", "agent", "player"].map((it) => [it, twice(it)])),
      renamed: walked(({ episode, step, action, ...row }) => ({
        Game: `g${episode}`,
        t: step,
        ...row,
        move: action,
      })),
      lateActions: walked((row) => ({ ...row, action: row.x === 0 ? "" : row.action })),
      noStep: walked(({ step, ...row }) => row),
      onlyFlags: walked(({ episode, step, terminated, ...row }) => ({ ...row, done: +terminated })),
      onlySteps: walked(({ episode, terminated, ...row }) => row),
      starts: walked(({ episode, step, terminated, ...row }) => ({ ...row, is_first: step === 0 })),
      finalRows: toCsv(
        walk(1, ({ episode, step, ...row }) => row).flatMap((row) =>
          row.terminated ? [row, { ...row, action: "", terminated: false }] : [row],
        ),
      ),
      times: walked(({ step, ...row }, _, at) => ({ time: time(at), ...row })),
      next: withNext((it) => `next_${it}`),
      primed: withNext((it) => `${it}'`),
      partlyNext: walked((row) => ({ ...row, next_x: row.x })),
      counts: toCsv(
        walk(1, ({ x, y, action }, draw) => ({
          x,
          y,
          action,
          next_x: draw(3),
          next_y: y / 2,
          count: draw(5),
        })),
      ),
    };
    await assertCountedAlike({
      ...Object.fromEntries(Object.entries(logs).map(([name, log]) => [name, [log, plain]])),
      counts: [logs.counts, { ...plain, columns: { count: "count" } }],
      sameStep: [logs.next, { ...plain, autoreset: "same-step" }],
      nextTree: [logs.next, { ...plain, learn: true, define: { z: "x - y" } }],
    });
  });

  test("names binned, joint and clustered actions as the reader does", async () => {
    const acting = (actions) =>
      walked(({ action, ...row }, draw) => ({
        ...row,
        ...actions(() => row.y + draw(1000) / 3001, draw),
      }));
    const one = acting((number) => ({ action: number() }));
    const two = acting((number) => ({ steer: number(), brake: -number() }));
    const parts = { columns: { action: ["steer", "brake"] } };
    const words = ["", "go", 'say "\\"', "True", "1.0"];
    const many = (number) =>
      Object.fromEntries([0, 1, 2, 3, 4, 5, 6].map((it) => [`action_${it}`, number()]));
    await assertCountedAlike({
      binned: [one, CUTS],
      clustered: [one, { learn: true }],
      joint: [two, { ...CUTS, ...parts }],
      jointClusters: [two, { learn: true, ...parts }],
      words: [acting((_, draw) => ({ action_0: words[draw(5)], action_1: draw(3) || "" })), CUTS],
      many: [acting(many), CUTS],
    });
  });

  test("takes any name for a column, a category or the table", async () => {
    const names = [
      ...[
        "pole angle",
        'say "hi"',
        "it's",
        "`tick`",
        "a.b",
        "select",
        "NULL",
        "速度",
        "a,b",
        "x; --",
      ],
      ...[
        "count",
        "state",
        "next_x",
        "is_last",
        "reward",
        "agent",
        "id",
        "pg_1",
        "total",
        "x",
        "a\\",
      ],
    ];
    const texts = [
      "it's",
      '"',
      "(1, 2)",
      "a\nb",
      "$1",
      "007",
      "None",
      " padded ",
      "e\u0301",
      "1.0",
      "NA",
    ];
    const cells = (draw) =>
      Object.fromEntries(names.map((name) => [name, texts[draw(texts.length)]]));
    const log = walked(({ episode, step }, draw) => {
      const seen = cells(draw);
      return { episode, step, ...seen, action: texts.indexOf(seen[names[1]]) };
    });
    const columns = { state: names, next: null };
    const table = 'my "steps"; DROP TABLE t; -- v1.2';
    const states = toCsv(
      walk(1, ({ x, y, ...row }, draw) => ({ ...row, obs: draw(300) / 4 }), 200),
    );
    await assertCountedAlike({
      odd: [log, { columns }, { table }],
      oddTree: [log, { columns, learn: true }],
      byCase: [
        walked((row) => ({ ...row, X: row.step % 2 })),
        CUTS,
        { sql: { rename: { X: "X_1" } } },
      ],
      definedByCase: [walked(), { ...CUTS, define: { X: "x > 1", Action: "y > 0.2" } }],
      words: [
        walked((row) => ({ ...row, x: row.x ? "Yes" : "No", action: row.action ? "t" : "f" })),
        CUTS,
      ],
      uncut: [states, { cuts: { obs: null } }],
    });
  });

  test("applies the predicates of a played graph, and reads a FLOAT by its shortest spelling", async () => {
    const env = await makeEnv("MountainCar-v0");
    const discretizer = env.predicates({ position: [0.1], velocity: [0.7] });
    const run = { env, agents: [await loadAgent("random", env)], episodes: 1, seed: 1, workers: 0 };
    const graph = await PolicyGraph.fit({ ...run, discretizer });
    const log = walked(({ x, y, ...row }) => ({
      ...row,
      position: x / 10,
      velocity: 0.6 + x / 10,
    }));
    const [create, copy] = script("played", log, graph.sql(["main", "steps"]));
    assert.deepEqual(inDuckDb([[create, "ALTER TABLE steps ALTER velocity TYPE FLOAT", copy]]), [
      null,
    ]);
    const [theirs, ours] = await Promise.all(
      [readFileSync(join(folder, "played.csv")), log].map((it) =>
        PolicyGraph.fromTraces(it, { discretizer: graph }),
      ),
    );
    assert.deepEqual(countsOf(theirs), countsOf(ours));
  });

  test("stops at rows that the reader would refuse", async () => {
    const query = (await PolicyGraph.fromTraces(walked(), CUTS)).sql("steps");
    const [repeated, text] = inDuckDb([
      script("repeated", toCsv([...walk(1), ...walk(2)]), query),
      script(
        "text",
        walked((row, _, at) => ({ ...row, y: at === 7 ? "high" : row.y })),
        query,
      ),
    ]);
    assert.match(repeated, /a step is missing, repeated or out of order/);
    assert.match(text, /y holds text; expected a number/);
  });

  test("the manual's examples", async () => {
    mkdirSync(join(folder, "node_modules"));
    symlinkSync(root, join(folder, "node_modules/policygraph"), "junction");
    symlinkSync(join(root, "data"), join(folder, "data"), "junction");
    const command = JSON.stringify([interpreter, ["-c", examplesIn("docs/sql.md", "python")]]);
    const count = `(await import("node:child_process")).execFileSync(...${command});`;
    writeFileSync(
      join(folder, "example.mjs"),
      examplesIn("docs/sql.md").replace("const whole", `${count}\n$&`),
    );
    const printed = execFileSync(process.execPath, ["example.mjs"], { cwd: folder });
    assert.equal(
      Number(printed),
      (await PolicyGraph.fromTraces(sample("cartpole"))).stats.decisions,
    );
  });

  test("the command line writes the same query", async () => {
    const graph = await PolicyGraph.fromTraces(sample("tictactoe_aec"));
    writeFileSync(join(folder, "graph.json"), graph.save());
    const cli = (...args) =>
      execFileSync(process.execPath, [join(root, "dist/cli.js"), "sql", ...args], {
        cwd: folder,
        encoding: "utf8",
        stdio: "pipe",
      });
    const flags =
      "lake.games --dialect spark --column step=t --column next= --agent 1 --rename cell_0=c";
    const options = {
      dialect: "spark",
      columns: { step: "t", next: null },
      agent: "1",
      rename: { cell_0: "c" },
    };
    assert.equal(cli("graph.json", ...flags.split(" ")), `${graph.sql("lake.games", options)}\n`);
    assert.equal(
      JSON.parse(cli(join(root, "data/traces/tictactoe_aec.csv"), "--json")).query,
      graph.sql("steps"),
    );
  });
});

test("what a query cannot count is refused by name", async () => {
  const graph = await PolicyGraph.fromTraces(walked(), CUTS);
  const read = async (log, options) => PolicyGraph.fromTraces(log, { ...CUTS, ...options });
  const refused = async (it, message, table = "steps", options = {}) =>
    fails(() => it.sql(table, options), "invalid-argument", message);
  await refused(await read(walked(), { observed: "after" }), /observed: "after"/);
  await refused(await read(walked(), { autoreset: "next-step" }), /autoreset: "next-step"/);
  await refused(await read(walked((row) => ({ ...row, X: 1 }))), /cannot tell "x" from "X"/);
  await refused(graph, /table is 7/, 7);
  await refused(graph, /cannot spell the name ""/, "");
  await refused(graph, /cannot spell/, "$".concat("{env:HOME}"), { dialect: "spark" });
  await refused(graph, /dialect is "mysql"/, "steps", { dialect: "mysql" });
  await refused(graph, /unknown key "epsiode"/, "steps", { columns: { epsiode: "e" } });
  await refused(graph, /columns.step is 3/, "steps", { columns: { step: 3 } });
  await refused(graph, /Spark's rows have no order/, "steps", {
    dialect: "spark",
    columns: { step: null },
  });
});
