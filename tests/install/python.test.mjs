// The Python package as users receive it: in a new virtual environment outside the checkout,
// running its README's example with no Node to be found.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { after, describe, test } from "node:test";
import { buildPythonWheel } from "../../scripts/lib/test-tools.mjs";
import { examplesIn, root } from "../examples.mjs";
import { interpreter, needsPython } from "../python/support.mjs";
import { gitUrlOfCheckout } from "./repository.mjs";

/** Cargo keeps the dependencies that it built for the wheel, and hurries through our two crates. */
const QUICK_BUILD = {
  CARGO_TARGET_DIR: join(root, "target"),
  MATURIN_PEP517_ARGS: ["policygraph", "policygraph-python"]
    .map((crate) => `--config profile.release.package.${crate}.opt-level=0`)
    .join(" "),
};

describe("the Python package", needsPython, () => {
  const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "policygraph-python-")));
  after(() => fs.rmSync(scratch, { recursive: true, force: true }));

  function installAndRun(name, requirement, buildEnv = {}) {
    const cwd = join(scratch, name);
    const python = join(cwd, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
    const run = (command, args, env) =>
      execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
    execFileSync(interpreter, ["-m", "venv", cwd]);
    const { PYTHONPATH, ...env } = process.env;
    run(python, ["-m", "pip", "install", "--no-compile", requirement], { ...env, ...buildEnv });

    const program = `${examplesIn("python/README.md", "python")}\nimport policygraph\nprint(policygraph.__file__)`;
    const printed = run(python, ["-c", program], { ...env, PATH: dirname(python) }).split("\n");
    const installed = dirname(printed.pop());
    assert.ok(installed.startsWith(cwd), installed);
    for (const file of ["py.typed", "_native.pyi", "bundled/viewer.js"]) {
      assert.ok(fs.existsSync(join(installed, file)), file);
    }
    const notices = fs.readFileSync(join(installed, "bundled/notices.txt"), "utf8");
    for (const part of [/^pyo3 /m, /^quickjs, in /m, /^lit-html /m, /^wasm-bindgen /m]) {
      assert.match(notices, part);
    }
    const [figure] = fs.readdirSync(cwd).filter((file) => file.endsWith(".svg"));
    return { printed, svg: fs.readFileSync(join(cwd, figure), "utf8") };
  }

  let fromWheel;

  test("its one wheel runs the example", () => {
    const wheel = buildPythonWheel(interpreter);
    assert.match(basename(wheel), /-cp311-abi3-/);
    fromWheel = installAndRun("from-wheel", wheel);
    assert.match(fromWheel.svg, /^<svg.*The policy over/s);
  });

  test("a git URL builds itself and gives the same answers", () => {
    const url = `${gitUrlOfCheckout(join(scratch, "repository"))}#subdirectory=python`;
    assert.deepEqual(installAndRun("from-git", url, QUICK_BUILD), fromWheel);
  });
});
