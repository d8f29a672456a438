// Compiles the crates to wasm, with their bindings in js/generated/.

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { output, root, run, stop, toolsFolder } from "./run.mjs";
import { optimise } from "./shrink-wasm.mjs";

/** A release build takes minutes, so the last few are kept, by the hash of all that goes into them. */
const cacheFolder = join(toolsFolder, "wasm");
const BUILDS_KEPT = 60;
const COMMON_INPUTS = [".cargo"];

/**
 * @typedef {object} Target
 * @property {string} name
 * @property {string} crate
 * @property {string[]} inputs
 * @property {boolean} quick
 * @property {boolean} shrink Whether to run wasm-opt, which saves a tenth and takes 20 s a megabyte.
 * @property {boolean} [asModule] Whether it ships only inside a JavaScript module.
 */

const WORKSPACE = [
  "Cargo.toml",
  "Cargo.lock",
  "src",
  "layouts",
  "scripts/lib/function-order.mjs",
  "scripts/lib/shrink-wasm.mjs",
];
/** A debug build, for work on the Rust: it compiles in seconds, and runs several times slower. */
const quick = Boolean(process.env.POLICYGRAPH_QUICK);

/** @type {Target[]} */
const TARGETS = [
  { name: "policygraph", crate: "src/wasm/engine", inputs: WORKSPACE, quick, shrink: !quick },
  { name: "policygraph-envs", crate: "src/wasm/envs", inputs: WORKSPACE, quick, shrink: false },
  { name: "policygraph-import", crate: "src/wasm/import", inputs: WORKSPACE, quick, shrink: false },
  ...["layout", "agents"].map((part) => ({
    name: `policygraph-${part}`,
    crate: `src/wasm/${part}`,
    inputs: WORKSPACE,
    quick,
    shrink: !quick,
    asModule: true,
  })),
  {
    name: "policygraph-onnx",
    crate: "src/wasm/onnx",
    inputs: ["src/wasm/onnx"],
    quick: false,
    shrink: false,
  },
];

/** The crates' folders, the engine's first. */
export const WASM_CRATES = TARGETS.map(({ crate }) => crate);

/** Returns the paths of the wasm files, by how they ship. */
export function buildWasmFiles() {
  return {
    asFiles: TARGETS.filter((it) => !it.asModule).map(buildWasm),
    asModules: TARGETS.filter((it) => it.asModule).map(buildWasm),
  };
}

/**
 * Builds only one. Returns its path, and its crate's folder.
 * @param {string} name
 */
export function buildWasmNamed(name) {
  const target = TARGETS.find((it) => it.name === name) ?? stop(`there is no ${name}.wasm`);
  return { file: buildWasm(target), crate: target.crate };
}

/** @param {Target} target */
function buildWasm(target) {
  const { name, inputs } = target;
  const built = join(cacheFolder, `${name}-${hashOf([...COMMON_INPUTS, ...inputs], target)}`);
  if (!fs.existsSync(built)) compile(target, built);
  fs.utimesSync(built, new Date(), new Date());
  evictOldBuilds();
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
function compile({ name, crate, quick, shrink }, destination) {
  const scratch = `${destination}.${process.pid}`;
  const flags = ["--target", "web", "--mode", "no-install", "--no-pack", "--out-name", name];
  run("wasm-pack", [
    "--log-level",
    "warn",
    "build",
    crate,
    quick ? "--dev" : "--release",
    ...flags,
    "--out-dir",
    scratch,
    "--",
    "--locked",
  ]);
  const [raw, finished] = [join(scratch, `${name}_bg.wasm`), join(scratch, `${name}.wasm`)];
  if (shrink) optimise(raw, finished);
  else fs.renameSync(raw, finished);
  if (!fs.existsSync(destination)) fs.renameSync(scratch, destination);
}

/**
 * @param {string[]} paths Files and folders.
 * @param {Target} target
 */
function hashOf(paths, target) {
  const hash = createHash("sha256").update(
    `${output("rustc", ["--version"])} ${process.env.RUSTFLAGS} ${JSON.stringify(target)} ${compile}`,
  );
  const add = (/** @type {string} */ path) => {
    const full = join(root, path);
    if (fs.statSync(full).isFile()) hash.update(`\0${path}\0`).update(fs.readFileSync(full));
    else for (const entry of fs.readdirSync(full).sort()) add(join(path, entry));
  };
  paths.forEach(add);
  return hash.digest("hex").slice(0, 20);
}

function evictOldBuilds() {
  const builds = fs.readdirSync(cacheFolder).map((entry) => join(cacheFolder, entry));
  builds.sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs);
  for (const build of builds.slice(BUILDS_KEPT)) fs.rmSync(build, { recursive: true, force: true });
}
