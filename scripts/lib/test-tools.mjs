// Installs what only the tests need, if it is missing.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findBrowser } from "./browser.mjs";
import { output, root, run, stop, toolsFolder } from "./run.mjs";

/** It asks for PyTorch, Ray and Jupyter, none of which its files need. */
const PGEON = "pgeon-xai==1.0.1";

const isRootOnDebian = process.getuid?.() === 0 && output("apt-get", ["--version"]) !== undefined;

export function installRustLinters() {
  if (output("cargo", ["clippy", "--version"]) && output("cargo", ["fmt", "--version"])) return;
  run("rustup", ["component", "add", "clippy", "rustfmt"]);
}

export async function installBrowser() {
  if (await findBrowser()) return;
  if (isRootOnDebian && aptInstall(["chromium", "fonts-liberation"]) && (await findBrowser()))
    return;
  run("playwright", ["install", "chromium"]);
}

/** Makes a virtual environment with the linters and the packages tested against, and returns its Python. */
export function installPythonTools() {
  const folder = join(toolsFolder, "python");
  const python = join(folder, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
  const requirements = join(root, "scripts", "requirements.txt");
  const wanted = `${readFileSync(requirements, "utf8")}${PGEON}\n`;
  const stamp = join(folder, "requirements.txt");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted && output(python, ["-V"]))
    return python;

  const check = "import sys, ensurepip; assert sys.version_info >= (3, 11); print('ok')";
  const findPython = () => ["python3", "python"].find((name) => output(name, ["-c", check]));
  if (!findPython() && isRootOnDebian) aptInstall(["python3", "python3-venv"]);
  const system = findPython();
  if (!system) {
    if (process.env.CI) stop("expected Python 3.11 or later, for the linters and the Python tests");
    return undefined;
  }
  run(system, ["-m", "venv", "--clear", folder]);
  const install = [
    "-m",
    "pip",
    "install",
    "--quiet",
    "--disable-pip-version-check",
    "--no-compile",
  ];
  run(python, [...install, "-r", requirements]);
  run(python, [...install, "--no-deps", PGEON]);
  writeFileSync(stamp, wanted);
  return python;
}

/**
 * Returns false if the system has no such package.
 * @param {string[]} packages
 */
function aptInstall(packages) {
  run("apt-get", ["update", "-qq"]);
  if (!output("apt-cache", ["show", ...packages])) return false;
  run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...packages], {
    DEBIAN_FRONTEND: "noninteractive",
  });
  return true;
}
