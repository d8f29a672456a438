// A virtual environment for each peer, since their requirements conflict.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { output, run, stop, toolsFolder } from "../../scripts/lib/run.mjs";

/** The arguments of each `pip install`. */
const INSTALLS = {
  jaxmarl: [["jaxmarl==0.2.0"]],
  overcooked: [["overcooked-ai==1.1.0", "numpy<2", "scipy"]],
  // It also asks for PyTorch, Ray and Jupyter, none of which it imports.
  pgeon: [
    ["gymnasium", "networkx", "tqdm"],
    ["--no-deps", "pgeon-xai==1.0.1"],
  ],
};

/** @typedef {keyof typeof INSTALLS} Peer */

/**
 * Returns the environment's Python.
 * @param {Peer} peer
 */
export function installPeer(peer) {
  const folder = join(toolsFolder, "peers", peer);
  const python = join(folder, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
  const [stamp, wanted] = [join(folder, "installed.json"), JSON.stringify(INSTALLS[peer])];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return python;

  // NumPy 1 has no wheels for a later Python.
  const check = "import sys; assert (3, 11) <= sys.version_info < (3, 13); print('ok')";
  const system = ["python3", "python3.12", "python3.11", "python"].find((name) =>
    output(name, ["-c", check]),
  );
  run(system ?? stop("the peers need Python 3.11 or 3.12"), ["-m", "venv", "--clear", folder]);
  for (const packages of INSTALLS[peer]) {
    run(python, [
      "-m",
      "pip",
      "install",
      "-q",
      "--disable-pip-version-check",
      "--no-compile",
      ...packages,
    ]);
  }
  writeFileSync(stamp, wanted);
  return python;
}
