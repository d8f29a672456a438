import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { init, PolicyGraphError } from "policygraph";
import { Kitchen, loadAgent } from "policygraph/overcooked";

await init();

export const CLASSIC_KITCHENS = [
  "cramped_room",
  "asymmetric_advantages",
  "coordination_ring",
  "forced_coordination",
  "counter_circuit",
];

const shared = new URL("../../../shared/", import.meta.url);

/** Test options that skip, visibly, without the reference data. */
export const needsShared = { skip: !existsSync(shared) && "it needs ../shared" };

export const readShared = (path) => readFileSync(new URL(path, shared));

export function sharedLines(path) {
  return gunzipSync(readShared(path))
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** A new folder, which is removed when the process ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "policygraph-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

/** Park and Miller's generator. The function returned draws a whole number below its argument. */
export function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return (state >> 8) % below;
  };
}

export async function setUp(kitchen = "cramped_room", names = ["scripted", "scripted"]) {
  const env = new Kitchen(kitchen);
  const agents = await Promise.all(names.map((name) => loadAgent(name, env)));
  return { env, agents, discretizer: env.predicates("D14") };
}

/** Checks that the work, which may be async, fails with this code and message. */
export function fails(work, code, message = /./) {
  return assert.rejects(
    async () => work(),
    (error) => {
      assert.ok(
        error instanceof PolicyGraphError,
        `not a PolicyGraphError: ${error?.stack ?? error}`,
      );
      assert.equal(error.code, code, error.message);
      assert.match(error.message, message);
      return true;
    },
  );
}

/** Runs a module's text beside these tests, and returns what it printed. */
export function inNewProcess(program, flags = []) {
  const options = { encoding: "utf8", timeout: 120_000, cwd: new URL(".", import.meta.url) };
  const args = [...flags, "--input-type=module", "-e", program];
  return execFileSync(process.execPath, args, options).trim();
}

/** The flags that cap each wasm memory of a new process. */
export const withMemoryOf = (megabytes) => [`--wasm-max-mem-pages=${megabytes * 16}`];

export function assertClose(found, expected, tolerance, what = "") {
  assert.ok(
    Math.abs(found - expected) <= tolerance,
    `${what} ${found} is not ${expected} ± ${tolerance}`,
  );
}
