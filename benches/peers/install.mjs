// A virtual environment for each peer, since their requirements conflict.

import { findPython, installEnvironment } from "../../scripts/lib/python.mjs";
import { stop } from "../../scripts/lib/run.mjs";
import { installPythonPackage, installPythonTools } from "../../scripts/lib/test-tools.mjs";

/** The arguments of each `pip install`. */
const INSTALLS = {
  gymnasium: [["gymnasium[box2d]==1.4.0", "onnxruntime", "pandas", "scikit-learn", "tqdm"]],
  jaxmarl: [["jaxmarl==0.2.0"]],
  overcooked: [["overcooked-ai==1.1.0", "numpy<2", "scipy"]],
  // pgeon also asks for PyTorch, Ray and Jupyter, none of which it imports.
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
  // NumPy 1 has no wheels for a later Python.
  const python = findPython("(3, 11) <= version < (3, 13)");
  return installEnvironment(python ?? stop("the peers need Python 3.11 or 3.12"), INSTALLS[peer]);
}

/** Builds our own package for any Python started from here on, and returns one that can run it. */
export function usePythonPackage() {
  const python = installPythonTools() ?? stop("the Python package needs Python 3.11 or later");
  process.env.PYTHONPATH = installPythonPackage(python);
  return python;
}
