// The examples of the page on traces, run as they are written.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PolicyGraph } from "policygraph";
import { examplesIn, root } from "../examples.mjs";
import "./support.mjs";

const RUN_QUERY = `
import csv, sqlite3, sys
header, *rows = csv.reader(sys.stdin)
database = sqlite3.connect(":memory:")
database.execute(f"CREATE TABLE steps ({', '.join(name + ' NUMERIC' for name in header)})")
database.executemany(f"INSERT INTO steps VALUES ({', '.join('?' * len(header))})", rows)
result = database.execute(sys.argv[1])
csv.writer(sys.stdout).writerows([[column[0] for column in result.description], *result])
`;

test("the JavaScript", () => {
  const input = `${examplesIn("docs/traces.md")}\nconsole.log(pursuer.stats.decisions, better.vocabulary.variables.length)`;
  const options = { cwd: root, input, encoding: "utf8" };
  assert.match(
    execFileSync(process.execPath, ["--input-type=module"], options),
    /^I usually choose action 1 when pole angular velocity is .*\nAdd pole angular velocity, cut at .*\n1692 2\n$/,
  );
});

const hasSqlite = spawnSync("python3", ["-c", "import sqlite3"]).status === 0;

test("the SQL gives the graph of the log", { skip: !hasSqlite && "it needs Python" }, async () => {
  const input = readFileSync(join(root, "data/traces/taxi.csv"));
  const query = examplesIn("docs/traces.md", "sql");
  const counts = execFileSync("python3", ["-c", RUN_QUERY, query], { input });
  const [table, log] = await Promise.all(
    [counts, input].map(async (file) => {
      const { vocabulary, nodes, edges } = JSON.parse((await PolicyGraph.fromTraces(file)).save());
      return { vocabulary, nodes, edges };
    }),
  );
  assert.deepEqual(table, log);
});
