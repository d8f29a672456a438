// The layers of src/ and js/, which docs/architecture.md describes.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { describe, test } from "node:test";
import { root } from "../examples.mjs";
import { importsIn } from "./imports.mjs";

/**
 * From the top down. A layer uses only those in later rows, so neighbours in a row are independent.
 * `envs/*` stands for each environment that has no row, and `.` for the files that are in no folder.
 */
const LAYERS = {
  js: [
    ["python"],
    ["cli", "elements"],
    ["ui"],
    ["views", "onnx"],
    ["."],
    ["envs"],
    ["envs/picture"],
    ["envs/*"],
    ["envs/features"],
    ["canvas"],
    ["core"],
    ["run"],
    ["files"],
    ["base"],
    ["generated"],
  ],
  src: [
    ["lib.rs"],
    ["wasm"],
    ["api"],
    ["envs/*"],
    ["envs/features"],
    ["envs"],
    ["traces"],
    ["formats"],
    ["table"],
    ["view"],
    ["explain"],
    ["surrogate", "learn"],
    ["discretize"],
    ["graph", "episodes"],
    ["rollout"],
    ["state"],
    ["."],
  ],
};

const KITCHEN_WORD = /\b(kitchens?|overcooked|cook(s|ed|ing)?|soups?|onions?|pots?)\b/i;

/** Undefined outside src/ and js/. The depth is −1 for a folder that is not in the table. */
function layerOf(file) {
  const [tree, folder, ...rest] = file.split("/");
  if (!LAYERS[tree]) return undefined;
  const depthOf = (name) => LAYERS[tree].findIndex((row) => row.includes(name));
  const isEnvironment = folder === "envs" && rest.length > 1;
  const name = rest.length === 0 && depthOf(folder) < 0 ? "." : folder;
  const inEnvs = depthOf(`envs/${rest[0]}`) < 0 ? "envs/*" : `envs/${rest[0]}`;
  const depth = depthOf(isEnvironment ? inEnvs : name);
  return {
    path: posix.join(tree, name, isEnvironment ? rest[0] : ""),
    depth,
    isBelowEnvironments: folder !== "envs" && depth > depthOf("envs/*"),
  };
}

const unique = (items) => [...new Set(items)];
const arrow = ({ from, to }) => `${from} → ${to}`;

function unlistedFolders(sources) {
  const layers = [...sources.keys()].map(layerOf);
  return unique(layers.filter((layer) => layer?.depth < 0).map(({ path }) => path));
}

function upwardImports(sources) {
  const isUpward = ({ from, to }) => {
    const [user, used] = [layerOf(from), layerOf(to)];
    if (!user || !used) return Boolean(user) && to.startsWith("www/");
    return user.path !== used.path && user.depth >= used.depth;
  };
  return importsIn(sources).filter(isUpward).map(arrow);
}

/**
 * The imports that lie on a cycle between sibling folders, one for each pair. A folder and its own
 * subfolders may use each other, as a Rust module and its children must.
 */
function importsOnCycles(sources) {
  const edges = new Map();
  for (const use of importsIn(sources)) {
    const [from, to] = [use.from, use.to].map((file) => file.split("/").slice(0, -1));
    const fork = from.findIndex((name, at) => name !== to[at]);
    if (fork < 0 || fork === to.length) continue;
    const [user, used] = [from, to].map((folder) => folder.slice(0, fork + 1).join("/"));
    edges.set(`${user} ${used}`, { user, used, use });
  }
  const isOnCycle = (edge) => {
    const reached = new Set([edge.used]);
    // The loop also visits what it adds.
    for (const folder of reached) {
      for (const { user, used } of edges.values()) if (user === folder) reached.add(used);
    }
    return reached.has(edge.user);
  };
  return [...edges.values()].filter(isOnCycle).map(({ use }) => arrow(use));
}

function privateImportsOfTheSite(sources) {
  const isPrivate = ({ from, to, isPublic }) =>
    from.startsWith("www/") && /^(js|dist|src)\//.test(to) && !to.startsWith("js/ui/") && !isPublic;
  return importsIn(sources).filter(isPrivate).map(arrow);
}

function kitchensBelowEnvironments(sources) {
  const inWords = (text) => text.replace(/_|\d|(?<=[a-z])(?=[A-Z])/g, " ");
  return [...sources].flatMap(([file, text]) => {
    const word =
      layerOf(file)?.isBelowEnvironments && inWords(`${file} ${text}`).match(KITCHEN_WORD);
    return word ? `${file}: ${word[0]}` : [];
  });
}

function readSources(...folders) {
  const files = folders
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true }).map((name) => `${folder}/${name}`),
    )
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => /\.(rs|ts|css)$/.test(file) && !/\/(generated|target|dist)\//.test(file));
  return new Map(files.map((file) => [file, readFileSync(join(root, file), "utf8")]));
}

for (const folders of [["src"], ["js", "www"]]) {
  describe(folders.join(" and "), () => {
    const sources = readSources(...folders);
    const check = (find) => () => assert.deepEqual(find(sources), []);
    test("the imports are found", () => assert.ok(importsIn(sources).length > sources.size));
    test("every folder has a layer", check(unlistedFolders));
    test("each layer uses only those below it", check(upwardImports));
    test("there is no cycle between folders", check(importsOnCycles));
    test("nothing below envs/ names a kitchen", check(kitchensBelowEnvironments));
  });
}

test("the site imports only the public API and js/ui", () => {
  assert.deepEqual(privateImportsOfTheSite(readSources("www")), []);
});

describe("the checks themselves", () => {
  const RUST = {
    "src/lib.rs": "mod error;\npub use error::Result;\npub use view::Layout as Drawing;",
    "src/error.rs": "",
    "src/view/mod.rs": "",
    "src/graph/mod.rs": "",
    "src/envs/mod.rs": "",
    "src/envs/a/mod.rs": "pub use rules::Rule;",
    "src/envs/a/rules/mod.rs": "",
    "src/envs/a/play/mod.rs": "",
    "src/envs/b/mod.rs": "",
  };
  const among = (files) => new Map(Object.entries({ ...RUST, ...files }));

  test("find an upward import however it is written", () => {
    for (const [file, text, used] of [
      ["src/graph/a.rs", "use crate::view::Layout;"],
      ["src/graph/a.rs", "use crate::{\n    Result,\n    view::{self, Layout},\n};"],
      ["src/graph/a.rs", 'fn f() { g("//", crate::view::layout()) }'],
      ["src/graph/a.rs", "use super::super::view::*;"],
      ["src/graph/a.rs", "use crate::Drawing;"],
      ["src/graph/mod.rs", "mod tests {\n    use super::super::view::Layout;\n}"],
      ["src/error.rs", "use crate::view;"],
      ["src/envs/b/mod.rs", "use super::a::Env;", "src/envs/a/mod.rs"],
      ["js/run/a.ts", 'import type { A } from "../core/b.js";'],
      ["js/run/a.ts", 'export { a } from "../core/b.js";'],
      ["js/run/a.ts", 'const load = () => import("../core/b.js");'],
      ["js/run/a.ts", 'type A = import("../core/b.js").A;'],
      ["js/run/a.ts", 'import "policygraph/views";', "js/views/index.ts"],
      ["js/views/a.ts", 'import "../onnx/b.js";', "js/onnx/b.ts"],
      ["js/ui/a.ts", 'import "../../www/src/b.js";', "www/src/b.ts"],
    ]) {
      const to = used ?? (file.endsWith(".rs") ? "src/view/mod.rs" : "js/core/b.ts");
      assert.deepEqual(upwardImports(among({ [file]: text })), [`${file} → ${to}`], text);
    }
    const downward = "// crate::envs::a\nuse crate::{Result, graph::Graph};";
    assert.deepEqual(upwardImports(among({ "src/view/a.rs": downward })), []);
  });

  test("find a cycle, also a long one, and one through a parent's exports", () => {
    const ring = ["a", "b", "c"].map((name, at) => [
      `js/core/${name}/x.ts`,
      `import "../${"bca"[at]}/x.js";`,
    ]);
    assert.equal(importsOnCycles(new Map(ring)).length, 3);
    assert.deepEqual(importsOnCycles(new Map(ring.slice(1))), []);
    const siblings = among({
      "src/envs/a/play/mod.rs": "use super::Rule;",
      "src/envs/a/rules/mod.rs": "use super::play::Game;",
    });
    assert.equal(importsOnCycles(siblings).length, 2);
  });

  test("find a new folder, a private import and a kitchen", () => {
    assert.deepEqual(unlistedFolders(among({ "js/misc/a.ts": "" })), ["js/misc"]);
    const page = 'import "policygraph"; import "../../js/ui/a.js"; import "../../js/index.js";';
    const site = among({ "www/src/a.ts": page });
    assert.deepEqual(privateImportsOfTheSite(site), ["www/src/a.ts → js/index.ts"]);
    const count = (file, text) => kitchensBelowEnvironments(among({ [file]: text })).length;
    for (const text of ["// Two cooks", "isKitchen", "pot_state", "Pot0", "MAX_SOUPS"]) {
      assert.deepEqual([count("js/core/a.ts", text), count("js/ui/a.ts", text)], [1, 0], text);
    }
    assert.equal(count("src/graph/a.rs", "a potential spot for a cookie"), 0);
  });
});
