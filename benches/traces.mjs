// Measures reading traces in Node. `node benches/traces.mjs memory` runs only that part.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { init, PolicyGraph, TraceSample } from "policygraph";
import { MACHINE, measure, measureOnce, peakMebibytes, report } from "./measure.mjs";

const ROWS = 600_000;

/**
 * A sample's episodes over and over under new numbers, as a header and then pieces of text.
 * @param {string} name
 * @param {number} rows
 */
function* repeated(name, rows) {
  const text = readFileSync(new URL(`../data/traces/${name}.csv`, import.meta.url), "utf8");
  const [header, ...lines] = text.trim().split("\n");
  yield `${header}\n`;
  for (let round = 1, left = rows; left > 0; round++, left -= lines.length) {
    const prefix = `${round}000`;
    yield `${prefix}${lines.slice(0, left).join(`\n${prefix}`)}\n`;
  }
}

/** @param {string} name */
const bytesOf = (name) => Buffer.from([...repeated(name, ROWS)].join(""));

/** @param {string} csv */
function asJsonLines(csv) {
  const [header = [], ...rows] = csv
    .trim()
    .toLowerCase()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => `{${row.map((cell, at) => `"${header[at]}":${cell}`)}}`).join("\n");
}

/** @type {Record<string, () => Promise<void>>} */
const PARTS = {
  async graph() {
    const cartpole = bytesOf("cartpole");
    const [header, ...lines] = cartpole.toString().trim().split("\n");
    const inputs = {
      "taxi, CSV": bytesOf("taxi"),
      "cartpole, CSV": cartpole,
      "cartpole, gzipped CSV": gzipSync(cartpole),
      "cartpole, CSV in reverse": Buffer.from([header, ...lines.reverse()].join("\n")),
      "cartpole, JSON Lines": Buffer.from(asJsonLines(cartpole.toString())),
    };
    for (const [name, bytes] of Object.entries(inputs)) {
      const time = await measure(async () => (await PolicyGraph.fromTraces(bytes)).dispose());
      report(`600,000 rows, ${name}, ${Math.round(bytes.length / 1e6)} MB`, time, ROWS);
    }
  },

  async sample() {
    const sample = await TraceSample.read(bytesOf("cartpole"));
    const settings = sample.inspect();
    report("inspect 50,000 rows, suggesting cuts", await measure(() => sample.inspect()));
    report("inspect 50,000 rows, with cuts given", await measure(() => sample.inspect(settings)));
    report("advise on 50,000 rows", await measure(() => sample.advise(settings)));
  },

  /** Each size has a process of its own, because peak memory never falls. */
  async memory() {
    for (const name of ["cartpole", "taxi"]) {
      for (const rows of [1_000_000, 10_000_000]) {
        const args = [fileURLToPath(import.meta.url), "--stream", name, String(rows)];
        execFileSync(process.execPath, args, { stdio: "inherit" });
      }
    }
  },
};

/**
 * @param {string} name
 * @param {number} rows
 */
async function stream(name, rows) {
  async function* pieces() {
    yield* repeated(name, rows);
  }
  const time = await measureOnce(() => PolicyGraph.fromTraces(pieces()));
  const peak = peakMebibytes();
  report(`stream of ${rows.toLocaleString("en")} rows, ${name}, peak ${peak} MiB`, time, rows);
}

await init();
const chosen = process.argv.slice(2);
if (chosen[0] === "--stream") {
  await stream(chosen[1] ?? "", Number(chosen[2]));
} else {
  console.log(`\n${MACHINE}\n`);
  for (const [name, part] of Object.entries(PARTS)) {
    if (chosen.length === 0 || chosen.includes(name)) await part();
  }
}
