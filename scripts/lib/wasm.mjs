// Compiles a crate to wasm, with its bindings in js/generated/.

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { output, root, run, toolsFolder } from "./run.mjs";

/** A release build takes minutes, so the last few are kept, by the hash of all that goes into them. */
const cacheFolder = join(toolsFolder, "wasm");
const BUILDS_KEPT = 20;
const COMMON_INPUTS = [".cargo", "scripts/lib/wasm.mjs"];

/**
 * @typedef {object} Target
 * @property {string} name
 * @property {string} crate
 * @property {string[]} inputs
 * @property {boolean} shrink Whether to run wasm-opt, which saves a tenth and takes 20 s a megabyte.
 */

/**
 * Returns the path of the wasm file.
 * @param {Target} target
 */
export function buildWasm(target) {
  const { name, inputs } = target;
  const built = join(cacheFolder, `${name}-${hashOf([...COMMON_INPUTS, ...inputs])}`);
  if (!fs.existsSync(built)) compile(target, built);
  fs.utimesSync(built, new Date(), new Date());
  forgetOldBuilds();
  const generated = join(root, "js", "generated");
  fs.mkdirSync(generated, { recursive: true });
  for (const file of [`${name}.js`, `${name}.d.ts`]) {
    fs.copyFileSync(join(built, file), join(generated, file));
  }
  return join(built, `${name}.wasm`);
}

/**
 * @param {Target} target
 * @param {string} destination
 */
function compile({ name, crate, shrink }, destination) {
  const scratch = `${destination}.${process.pid}`;
  const flags = ["--target", "web", "--mode", "no-install", "--no-pack", "--out-name", name];
  run("wasm-pack", [
    "--log-level",
    "warn",
    "build",
    crate,
    ...flags,
    "--out-dir",
    scratch,
    "--",
    "--locked",
  ]);
  const optimiser = join(root, "node_modules", "binaryen", "bin", "wasm-opt");
  const [raw, finished] = [join(scratch, `${name}_bg.wasm`), join(scratch, `${name}.wasm`)];
  if (shrink) run(process.execPath, [optimiser, "-O1", raw, "-o", finished]);
  else fs.renameSync(raw, finished);
  if (!fs.existsSync(destination)) fs.renameSync(scratch, destination);
}

/** @param {string[]} paths Files and folders. */
function hashOf(paths) {
  const hash = createHash("sha256").update(
    `${output("rustc", ["--version"])} ${process.env.RUSTFLAGS}`,
  );
  const add = (/** @type {string} */ path) => {
    const full = join(root, path);
    if (fs.statSync(full).isFile()) hash.update(`\0${path}\0`).update(fs.readFileSync(full));
    else for (const entry of fs.readdirSync(full).sort()) add(join(path, entry));
  };
  paths.forEach(add);
  return hash.digest("hex").slice(0, 20);
}

function forgetOldBuilds() {
  const builds = fs.readdirSync(cacheFolder).map((entry) => join(cacheFolder, entry));
  builds.sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs);
  for (const build of builds.slice(BUILDS_KEPT)) fs.rmSync(build, { recursive: true, force: true });
}
