import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../examples.mjs";
import { CLASSIC_KITCHENS, needsShared, temporaryFolder } from "./support.mjs";

const folder = temporaryFolder();

/** Runs `npm run reproduce`, and returns the percentages kept with D11–D14. */
function reproduce(...flags) {
  const out = join(folder, "study");
  execFileSync(process.execPath, ["scripts/reproduce.mjs", "--out", out, ...flags], {
    cwd: root,
    stdio: "pipe",
  });
  const [header, ...rows] = readFileSync(`${out}.csv`, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const column = header.indexOf("transferred_learning");
  return (kitchen, strategy) =>
    rows.filter((row) => row[0] === kitchen && row[2] === strategy).map((row) => 100 * row[column]);
}

test("the study of our agents writes a table and a chart with all forty cells", () => {
  const kept = reproduce("--episodes", "20", "--test-episodes", "3");
  assert.ok(CLASSIC_KITCHENS.every((kitchen) => kept(kitchen, "greedy").length === 4));
  assert.equal(readFileSync(join(folder, "study.md"), "utf8").trim().split("\n").length, 2 + 5);
  // One more of each for the legend.
  assert.equal(readFileSync(join(folder, "study.svg"), "utf8").match(/<circle/g).length, 20 + 1);
});

test("the authors' agents give the published results", needsShared, () => {
  const kept = reproduce(
    ..."--onnx ../shared/agents --agents sb3_ego,sb3_alt --as-published --reward total".split(" "),
  );
  const published = [
    [95, 96, 98, 98],
    [99, 99, 99, 99],
    [80, 84, 91, 91],
    [95, 95, 96, 96],
    [94, 96, 97, 98],
  ];
  const gaps = CLASSIC_KITCHENS.flatMap((kitchen, row) =>
    kept(kitchen, "stochastic").map((ours, set) => Math.abs(ours - published[row][set])),
  );
  assert.ok(gaps.filter((gap) => gap <= 6).length >= 19, `${gaps}`);
  assert.ok(kept("coordination_ring", "greedy").every((ours) => ours < 5));
  const [d11, , d13] = kept("forced_coordination", "greedy");
  assert.ok(d11 < 50 && d13 > 100, `${d11}, ${d13}`);
});
