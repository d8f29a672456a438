// The manual's examples, run as they are written.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Kitchen, loadAgent } from "policygraph/overcooked";
import { installPythonTools } from "../../scripts/lib/test-tools.mjs";
import { examplesIn, languagesIn, PAGES, root } from "../examples.mjs";
import { linearModel } from "./onnx-writer.mjs";
import "./support.mjs";

/** The examples that need more than Node, or whose results are checked in depth. */
const RUN_ELSEWHERE = {
  "README.md": { js: "install/install.test.mjs" },
  "docs/api.md": { html: "install/install.test.mjs" },
  "docs/cli.md": { sh: "package/cli.test.mjs" },
  "docs/embedding.md": Object.fromEntries(
    ["html", "js", "text", "yaml"].map((language) => [language, "browser/embed-hosts.ts"]),
  ),
  "docs/environments.md": { js: "package/live.test.mjs" },
  "docs/pgeon.md": { js: "package/interchange.test.mjs" },
  "docs/python.md": { js: "python/companion.test.mjs", python: "python/companion.test.mjs" },
  "docs/recorded-games.md": { js: "package/interchange.test.mjs" },
  "docs/traces.md": { js: "package/traces-docs.test.mjs", sql: "package/traces-docs.test.mjs" },
  "docs/views.md": { js: "browser/manual.spec.ts" },
};

/** What a page's JavaScript prints, with `ending` after it. A page not named here need only run. */
const PRINTS = {
  "docs/api.md": {
    ending: "console.log(both.stats.episodes, surrogate.name)",
    expected: /^312 greedy surrogate\n$/,
  },
  "docs/intentions.md": {
    ending: "console.log(intentions.why(steps[0].action, state).purpose, checked.sequences)",
    expected: /^serve 50\n$/,
  },
  "docs/onnx.md": { expected: /^features62 logits\n.*mean:/s },
  "docs/predicates.md": { expected: /^The predicates miss “.+” most.*\ntrue\n$/s },
  "docs/training.md": { expected: /ppo 500000\n$/ },
};

const read = (path) => fs.readFileSync(join(root, path), "utf8");
const { scripts } = JSON.parse(read("package.json"));

const folder = fs.mkdtempSync(join(tmpdir(), "policygraph-docs-"));
fs.mkdirSync(join(folder, "node_modules"));
fs.symlinkSync(root, join(folder, "node_modules", "policygraph"), "junction");
fs.symlinkSync(join(root, "data"), join(folder, "data"), "junction");
fs.writeFileSync(join(folder, "model.onnx"), linearModel({ shape: ["n", 62], weight: () => 0 }));
after(() => fs.rmSync(folder, { recursive: true }));

const node = (...args) => execFileSync(process.execPath, args, { cwd: folder, encoding: "utf8" });

function runJavaScript(page) {
  const { ending = "", expected } = PRINTS[page] ?? {};
  fs.writeFileSync(join(folder, "example.mjs"), `${examplesIn(page)}\n${ending}`);
  const printed = node("example.mjs");
  if (expected) assert.match(printed, expected);
  if (languagesIn(page).includes("text")) assert.equal(printed, examplesIn(page, "text"));
}

/** Runs our own command. The others build, install or take minutes, so what they name must exist. */
function checkCommands(page) {
  for (const line of examplesIn(page, "sh").split("\n")) {
    const [command, first, ...rest] = line.replace(/#.*/, "").trim().split(/\s+/);
    if (command === "npx" && first === "policygraph") node(join(root, "dist", "cli.js"), ...rest);
    else if (command === "npm") assert.ok((first === "run" ? rest[0] : first) in scripts, line);
    else if (command === "node") assert.ok(fs.existsSync(join(root, first)), line);
    else if (command === "pip") assert.match(rest[0], /^"?\.\/python\b/);
    else assert.equal(command, "", `nothing checks: ${line}`);
  }
}

const CHECKS = {
  js: runJavaScript,
  sh: checkCommands,
  python(page, context) {
    const python = installPythonTools();
    if (!python) return context.skip("it needs Python 3.11 or later");
    const env = { ...process.env, PYTHONPATH: join(root, "python", "src") };
    execFileSync(python, ["-c", examplesIn(page, "python")], { cwd: folder, env });
  },
  "docs/traces.md csv"(page) {
    assert.ok(read("data/traces/cartpole.csv").startsWith(examplesIn(page, "csv")));
  },
  async "docs/training.md json"(page) {
    const saved = Buffer.from((await loadAgent("gail", new Kitchen("cramped_room"))).save());
    const header = JSON.parse(saved.subarray(8, 8 + saved.readUInt32LE()));
    assert.deepEqual(
      JSON.parse(examplesIn(page, "json")),
      JSON.parse(header.__metadata__.policygraph),
    );
  },
};

for (const page of PAGES) {
  const languages = languagesIn(page);
  for (const language of languages) {
    const elsewhere = RUN_ELSEWHERE[page]?.[language];
    const isOutput = language === "text" && languages.includes("js") && !RUN_ELSEWHERE[page]?.js;
    if (elsewhere || isOutput) continue;
    test(`the ${language} of ${page}`, (context) => {
      const check = CHECKS[`${page} ${language}`] ?? CHECKS[language];
      assert.ok(check, "no test runs this example");
      return check(page, context);
    });
  }
}

test("the other examples are read by the tests said to run them", () => {
  for (const [page, tests] of Object.entries(RUN_ELSEWHERE)) {
    for (const [language, file] of Object.entries(tests)) {
      assert.ok(languagesIn(page).includes(language), `${page} has no ${language}`);
      assert.ok(read(`tests/${file}`).includes(page), `${file} does not read ${page}`);
    }
  }
});
