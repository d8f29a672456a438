// The manual's examples, run as they are written.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { examplesIn, root } from "../examples.mjs";
import { linearModel } from "./onnx-writer.mjs";

const folder = mkdtempSync(join(tmpdir(), "policygraph-docs-"));
mkdirSync(join(folder, "node_modules"));
symlinkSync(root, join(folder, "node_modules", "policygraph"), "junction");
after(() => rmSync(folder, { recursive: true }));

function run(page, ending = "") {
  writeFileSync(join(folder, "example.mjs"), `${examplesIn(page)}\n${ending}`);
  return execFileSync(process.execPath, ["example.mjs"], { cwd: folder, encoding: "utf8" });
}

test("the API page", () => {
  assert.equal(
    run("docs/api.md", "console.log(both.stats.episodes, surrogate.name)"),
    "312 greedy surrogate\n",
  );
});

test("the page on the missing predicate", () => {
  assert.match(run("docs/predicates.md"), /^The predicates miss “.+” most.*\ntrue\n$/s);
});

test("the ONNX page", () => {
  writeFileSync(join(folder, "model.onnx"), linearModel({ shape: ["n", 62], weight: () => 0 }));
  assert.match(run("docs/onnx.md"), /^features62 logits\n.*mean:/s);
});

test("the training page", () => {
  assert.match(run("docs/training.md"), /ppo 500000\n$/);
});

test("the intentions page", () => {
  const ending = "console.log(intentions.why(steps[0].action, state).purpose, checked.sequences)";
  assert.equal(run("docs/intentions.md", ending), "serve 50\n");
});

test("the counterfactuals page", () => {
  assert.equal(run("docs/counterfactuals.md"), examplesIn("docs/counterfactuals.md", "text"));
});
