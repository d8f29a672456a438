// Python with the package installed as a user would, for the tests that drive it from Node.

import { execFileSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { installPythonPackage, installPythonTools } from "../../scripts/lib/test-tools.mjs";
import { root } from "../examples.mjs";

export const interpreter = installPythonTools();
export const needsPython = { skip: !interpreter && "it needs Python 3.11 or later" };

/** A function that runs Python in this folder, and returns what it prints. */
export function pythonIn(cwd) {
  return (...args) => {
    const PYTHONPATH = [installPythonPackage(interpreter), join(root, "tests/python")].join(
      delimiter,
    );
    const env = { ...process.env, PYTHONPATH, PYTHONUTF8: "1" };
    const options = { cwd, env, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 };
    return execFileSync(interpreter, args, options);
  };
}
