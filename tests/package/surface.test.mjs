// Every public name is kept for good. A new one is added to surface.json, and none may leave it.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { PolicyGraph, PolicyGraphError, TraceSample } from "policygraph";
import { kitchenDesires, recordGames } from "policygraph/overcooked";
import { root } from "../examples.mjs";
import { setUp } from "./support.mjs";

const read = (path) => readFileSync(path, "utf8");
const pinned = JSON.parse(read(new URL("surface.json", import.meta.url)));
const manifest = JSON.parse(read(join(root, "package.json")));
const entries = Object.entries(manifest.exports)
  .filter(([, target]) => target.types)
  .map(([path, { types }]) => ({ name: `policygraph${path.slice(1)}`, file: join(root, types) }));

const found = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);
const sorted = (names) => [...new Set(names)].sort();

function importsOf(file) {
  const paths = found(read(file), /(?:from |import\()"(\.[^"]+)\.js"/g);
  return paths.map((path) => join(dirname(file), `${path}.d.ts`));
}

/** An entry point's exports, each with the lines of its declaration and the line above. */
function exportsOf(file) {
  assert.doesNotMatch(read(file), /^export (type )?\*/m, `${file} must list its exports by name`);
  const lists = found(read(file), /^export (?:type )?\{([^}]*)\}/gm);
  const names = lists.flatMap((list) => found(list, /(\w+)\s*(?:,|$)/g));
  const sources = importsOf(file).map(read).join("\n");
  return sorted(names).map((name) => {
    const declaration = `^export (?:declare )?(\\w+) ${name}\\b(?:.*\\{\\n(?: .*\\n)*)?`;
    const [text, kind] = sources.match(new RegExp(`.*\\n${declaration}`, "m"));
    return { name, kind, lines: text.split("\n") };
  });
}

const MEMBER = /^ {4}(?:readonly |get |set )?((?:static )?(?:readonly )?[\w.[\]]+)(?:[(<:?]| =)/;

function membersOf({ lines }) {
  return sorted(lines.flatMap((line) => line.match(MEMBER)?.[1].replace("readonly ", "") ?? []));
}

const exported = entries.flatMap(({ file }) => exportsOf(file));
const classes = exported.filter(({ kind }) => kind === "class");

test("the package offers the pinned paths, values and types", async () => {
  assert.deepEqual(sorted(Object.keys(manifest.exports)), pinned.paths);
  for (const { name, file } of entries) {
    const values = Object.keys(await import(name));
    const types = exportsOf(file).flatMap(({ name }) => (values.includes(name) ? [] : name));
    assert.deepEqual({ values, types }, pinned.entries[name], name);
  }
});

test("its classes declare the pinned members", () => {
  const members = Object.fromEntries(classes.map((it) => [it.name, membersOf(it)]));
  assert.deepEqual(members, pinned.classes);
});

test("its objects have no member that they do not declare", async () => {
  const run = { ...(await setUp()), episodes: 1, workers: 0 };
  const graph = await PolicyGraph.fit(run);
  const objects = {
    Agent: run.agents[0],
    Discretizer: run.discretizer,
    Game: (await recordGames(run))[0],
    GraphLayout: await graph.layout({ limit: 2, workers: 0 }),
    Intentions: graph.intentions(kitchenDesires(graph)),
    Kitchen: run.env,
    LiveSurrogate: graph.surrogate({ discretizer: (state) => state }),
    PolicyGraph: graph,
    PolicyGraphError: new PolicyGraphError("limit", ""),
    TraceSample: await TraceSample.read("state,action\na,b\n"),
  };
  const own = Object.getOwnPropertyNames;
  const isNamed = (member) => !["constructor", "[Symbol.dispose]"].includes(member);
  for (const [name, object] of Object.entries(objects)) {
    const statics = own(object.constructor).filter((key) => !own(class {}).includes(key));
    const members = [
      ...Object.keys(object),
      ...own(Object.getPrototypeOf(object)),
      ...statics.map((key) => `static ${key}`),
    ];
    assert.deepEqual(sorted(members).filter(isNamed), pinned.classes[name].filter(isNamed), name);
  }
});

test("every export and member has a doc comment", () => {
  const isComment = (line) => line.endsWith("*/");
  const bare = entries
    .flatMap(({ file }) => exportsOf(file))
    .flatMap(({ name, kind, lines }) => {
      const isBare = (line, at) => MEMBER.test(line) && !isComment(lines[at - 1]);
      const members = kind === "class" ? lines.filter(isBare) : [];
      return [...(isComment(lines[0]) ? [] : [name]), ...members.map((line) => name + line)];
    });
  assert.deepEqual(bare, []);
});

test("no declaration that an entry point reaches names the bindings", () => {
  const reached = new Set(entries.map(({ file }) => file));
  for (const file of reached) {
    assert.doesNotMatch(read(file), /generated\/|Handle\b|\bOwned\b/, file);
    for (const next of importsOf(file)) reached.add(next);
  }
  assert.ok(reached.size > entries.length);
});

test("no binding returns a bare reference, on which Node 20 can abort", () => {
  const folder = join(root, "src/wasm");
  for (const file of readdirSync(folder, { recursive: true }).filter((it) => it.endsWith(".rs"))) {
    const bare = /pub fn [^{]*-> (JsValue|js_sys::\w+|\w*Array) \{/;
    assert.doesNotMatch(read(join(folder, file)), bare, file);
  }
});

test("the command line offers the pinned commands and flags", () => {
  const program = join(root, manifest.bin.policygraph);
  const help = (...args) => execFileSync(process.execPath, [program, ...args, "--help"]).toString();
  const flagsOf = (command) => sorted(found(help(command), /\s(-[a-z]\b|--[a-z-]+)/g));
  const commands = found(help(), /^ {2}([\w-]+) /gm).map((command) => [command, flagsOf(command)]);
  assert.deepEqual(Object.fromEntries(commands), pinned.commands);
});

test("a typed program of the release still compiles", () => {
  const flags = "--ignoreConfig --noEmit --strict --module nodenext --target esnext".split(" ");
  const tsc = ["node_modules/typescript-7/bin/tsc", ...flags, "tests/fixtures/released-program.ts"];
  const { status, stdout } = spawnSync(process.execPath, tsc, { cwd: root, encoding: "utf8" });
  assert.equal(status, 0, stdout);
});
