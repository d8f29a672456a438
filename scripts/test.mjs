// Installs what is missing, builds, and runs every check. Name stages to run only those:
//   npm test -- rust package

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { root, run, stop } from "./lib/run.mjs";
import { installBrowser, installPythonTools, installRustLinters } from "./lib/test-tools.mjs";

/** @type {Record<string, () => void | Promise<void>>} */
const STAGES = {
  lint() {
    installRustLinters();
    run("cargo", ["fmt", "--all", "--check"]);
    run("cargo", ["clippy", "--locked", "--all-targets", "--", "-D", "warnings"]);
    run("cargo", [
      "clippy",
      "--locked",
      "--workspace",
      "--target",
      "wasm32-unknown-unknown",
      "--",
      "-D",
      "warnings",
    ]);
    const onnx = ["--manifest-path", "src/wasm/onnx/Cargo.toml"];
    run("cargo", ["fmt", "--check", ...onnx]);
    run("cargo", ["clippy", "--locked", ...onnx, "--", "-D", "warnings"]);
    run("biome", ["ci", "--error-on-warnings"]);
    // The build has already checked js/.
    for (const project of ["www", "scripts"]) run("tsc", ["--project", project, "--noEmit"]);
    const python = installPythonTools();
    if (!python) return console.error("\nSKIPPED Ruff and mypy: they need Python 3.11 or later.");
    run(python, ["-m", "ruff", "check"]);
    run(python, ["-m", "ruff", "format", "--check"]);
    run(python, [
      "-m",
      "mypy",
      "--strict",
      "--config-file",
      "python/pyproject.toml",
      "scripts",
      "python/src",
    ]);
  },
  rust: () => run("cargo", ["test", "--locked"]),
  package() {
    // Once, before several test files ask for it together.
    installPythonTools();
    runNodeTests("tests/package");
  },
  python: () => runNodeTests("tests/python"),
  async browser() {
    await installBrowser();
    run("playwright", ["test"]);
  },
  async install() {
    await installBrowser();
    runNodeTests("tests/install");
  },
};

/** @param {string} folder */
function runNodeTests(folder) {
  const files = readdirSync(join(root, folder)).filter((name) => name.endsWith(".test.mjs"));
  run(process.execPath, [
    "--test",
    "--test-reporter=spec",
    ...files.map((name) => join(folder, name)),
  ]);
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STAGES);
const unknown = chosen.find((stage) => !(stage in STAGES));
if (unknown) stop(`unknown stage ${unknown}; expected any of: ${Object.keys(STAGES).join(", ")}`);
if (process.env.POLICYGRAPH_REQUIRE_SHARED && !existsSync(join(root, "..", "shared"))) {
  stop("expected the reference data in ../shared");
}

run(process.execPath, ["scripts/build.mjs"]);
for (const stage of chosen) await STAGES[stage]?.();
console.log(`\nPassed: ${chosen.join(", ")}`);
