// What users receive, installed outside the checkout and running the README's example.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import * as vite from "vite";
import { launchOptions } from "../../scripts/lib/browser.mjs";
import { publicModules } from "../../scripts/lib/public-modules.mjs";
import { examplesIn, root } from "../examples.mjs";
import { linearModel } from "../package/onnx-writer.mjs";
import { gitUrlOfCheckout } from "./repository.mjs";

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "policygraph-install-")));
// npm's own settings for this run would point the inner npm back at the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_(local_prefix|prefix))/.test(name),
  ),
);
const run = (cwd, command, ...args) =>
  execFileSync(command, args, {
    cwd,
    env,
    encoding: "utf8",
    stdio: "pipe",
    shell: command === "npm" && process.platform === "win32",
  });
/** Installed beside the package, since a second Vite in the checkout would take over `vite`. */
const BUNDLERS = ["esbuild@0.28.2", "vite@7.3.8"];
/** Follows the example, and needs the wasm files that load on demand. */
const ON_DEMAND = `
  console.log((await PolicyGraph.fromTraces("x,action\\na,go\\nb,stop\\nb,go\\n")).stats.decisions);
  import { play } from "policygraph";
  import { loadOnnxAgent } from "policygraph/onnx";
  const bytes = Uint8Array.of(${linearModel({ shape: ["n", 62], weight: () => 0 })});
  const model = await loadOnnxAgent(bytes, { kitchen: env });
  console.log((await play({ env, agents: [model, model], episodes: 2, workers: 2 })).returns.length);
  import * as envs from "policygraph/envs";
  const cart = await envs.makeEnv("CartPole-v1");
  const balancing = { env: cart, agents: [await envs.loadAgent("ppo", cart)], episodes: 2, seed: 1 };
  console.log((await PolicyGraph.fit(balancing)).stats.decisions);`;
const PAGE = '<script type="module" src="./main.js"></script>';
let example;
let tarball;
let project;
let printed;
/** What main.js prints. */
let expected;
let browser;

function install(name, ...args) {
  const folder = join(scratch, name);
  fs.mkdirSync(folder);
  fs.writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  fs.writeFileSync(join(folder, "example.js"), example);
  run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...args);
  return folder;
}

/** Serves a folder, and returns the first lines that its page logs. */
async function logged(server, lines) {
  const page = await browser.newPage();
  try {
    const found = [];
    await new Promise((resolve, reject) => {
      page.on("pageerror", reject);
      page.on("console", (message) => {
        if (message.type() === "log" && found.push(message.text()) === lines) resolve();
      });
      page.goto(server.resolvedUrls.local[0]).catch(reject);
    });
    return `${found.join("\n")}\n`;
  } finally {
    await page.close();
    await server.close();
  }
}

const host = { host: "127.0.0.1", port: 0 };
const inVite = () => ({
  root: project,
  configFile: false,
  logLevel: "error",
  server: host,
  preview: host,
});

/** Imports one of `BUNDLERS`. */
function bundler(name) {
  return import(pathToFileURL(createRequire(join(project, "main.js")).resolve(name)).href);
}

/** Bundles main.js into a new folder, with a page for it. */
async function withEsbuild(folder, options) {
  const outdir = join(project, folder);
  const { build } = await bundler("esbuild");
  const entryPoints = [join(project, "main.js")];
  await build({ entryPoints, outdir, bundle: true, format: "esm", splitting: true, ...options });
  fs.writeFileSync(join(outdir, "index.html"), PAGE);
  return outdir;
}

const serve = (outDir) => vite.preview({ ...inVite(), build: { outDir } });

before(async () => {
  example = examplesIn("README.md");
  run(root, "npm", "pack", "--ignore-scripts", "--pack-destination", scratch);
  tarball = join(scratch, fs.readdirSync(scratch)[0]);
  project = install("from-tarball", tarball, ...BUNDLERS);
  fs.writeFileSync(join(project, "main.js"), example + ON_DEMAND);
  fs.writeFileSync(join(project, "index.html"), PAGE);
  printed = run(project, process.execPath, "example.js");
  expected = `${printed}3\n2\n1000\n`;
  browser = await chromium.launch(await launchOptions());
});

after(async () => {
  await browser?.close();
  fs.rmSync(scratch, { recursive: true });
});

test("the tarball runs the example in Node, and carries its notices", () => {
  assert.match(
    printed,
    /^When I am holding an onion.*\nI usually interact when.*\nIn this situation.*\nThe surrogate keeps \d+% of the score\.\n$/,
  );
  const files = fs.readdirSync(join(project, "node_modules", "policygraph"));
  assert.deepEqual(files.sort(), ["LICENSE", "NOTICE.md", "README.md", "dist", "package.json"]);
  assert.ok(fs.existsSync(join(project, "node_modules", "policygraph", "dist", "notices.txt")));
});

test("it passes publint", async () => {
  const { buffer } = new Uint8Array(fs.readFileSync(tarball));
  const { messages, pkg } = await publint({ pack: { tarball: buffer }, strict: true });
  assert.deepEqual(
    messages.map((message) => formatMessage(message, pkg)),
    [],
  );
});

test("Are the Types Wrong finds nothing wrong with its modules", () => {
  const attw = join(root, "node_modules", "@arethetypeswrong", "cli", "dist", "index.js");
  const modules = publicModules().map(({ module }) => module);
  const flags = ["--profile", "esm-only", "--no-definitely-typed", "--entrypoints", ...modules];
  const { status, stdout } = spawnSync(process.execPath, [attw, tarball, ...flags]);
  assert.equal(status, 0, String(stdout));
});

test("its types check a strict program, and catch a mistake", () => {
  const program = `${example.replace("fidelity.transferredLearning", "(fidelity.transferredLearning ?? 0)")}
    import { loadOnnxAgent } from "policygraph/onnx";
    import { makeEnv, testWhyNot } from "policygraph/envs";
    const lander = await makeEnv("LunarLander-v3");
    const pilot = await loadOnnxAgent(new Uint8Array(), { env: lander, choose: "greedy" });
    const flight = { env: lander, agents: [pilot] };
    const flights = await PolicyGraph.fit(flight);
    const kept: number | null = (await evaluate({ ...flight, graph: flights })).kept;
    const [observation] = lander.reset({ state: { ...lander.state, vy: 0 } });
    lander.step(flights.surrogate({ env: lander }).act(observation));
    await testWhyNot(2, lander.state, { env: lander, agent: pilot });
    flights.what(observation);
    // @ts-expect-error
    await PolicyGraph.fit({ env, agents });
    import "policygraph/views";
    // @ts-expect-error
    graph.surrogate({ strategy: "best", discretizer: run.discretizer });`;
  fs.writeFileSync(join(project, "typed.ts"), program);
  const tsc = join(root, "node_modules", "typescript-7", "bin", "tsc");
  const flags = "--strict --noEmit --module nodenext --target esnext --skipLibCheck false".split(
    " ",
  );
  assert.equal(run(project, process.execPath, tsc, ...flags, "typed.ts"), "");
});

test("it gives the same answers in Vite, in development and built, and runs ONNX there", {
  timeout: 300_000,
}, async () => {
  assert.equal(await logged(await (await vite.createServer(inVite())).listen(), 7), expected);
  // Vite sets this once for the process, and its export conditions follow it.
  process.env.NODE_ENV = "production";
  const { output } = await vite.build(inVite());
  assert.equal(await logged(await vite.preview(inVite()), 7), expected);
  const inlined = output.flatMap((file) => file.moduleIds ?? []).filter((id) => /inlined/.test(id));
  assert.deepEqual(
    inlined.map((id) => basename(id)),
    ["none.js"],
  );
});

test("it gives the same answers in Vite 7's dev server, which moves it away from its wasm", {
  timeout: 300_000,
}, async () => {
  process.env.NODE_ENV = "development";
  const { createServer } = await bundler("vite");
  const server = await createServer({ ...inVite(), cacheDir: "node_modules/.vite-7" });
  assert.equal(await logged(await server.listen(), 7), expected);
});

test("it gives the same answers from esbuild, which copies no wasm", {
  timeout: 300_000,
}, async () => {
  assert.equal(await logged(await serve(await withEsbuild("for-page")), 7), expected);
});

test("it gives the same answers in a server's production bundle, as Next makes with webpack", async () => {
  const options = { platform: "node", conditions: ["production"] };
  const folder = await withEsbuild("for-server", options);
  assert.equal(run(folder, process.execPath, "main.js"), expected);
});

test("a page's production bundle that lost its wasm gives a remedy that works", {
  timeout: 300_000,
}, async () => {
  const folder = await withEsbuild("lean", { conditions: ["production"] });
  await assert.rejects(
    logged(await serve(folder), 7),
    /policygraph\.wasm: .* copy the file there from the package's dist folder/,
  );
  const dist = join(project, "node_modules", "policygraph", "dist");
  for (const name of fs.readdirSync(dist).filter((name) => name.endsWith(".wasm"))) {
    fs.copyFileSync(join(dist, name), join(folder, name));
  }
  assert.equal(await logged(await serve(folder), 7), expected);
});

test("a part of the package that is missing is named, with what to do", () => {
  const folder = join(scratch, "damaged");
  fs.cpSync(join(project, "node_modules", "policygraph"), folder, {
    recursive: true,
    filter: (file) => !/^(head|read-sample)-/.test(basename(file)),
  });
  const program = `
    import { identifyFile, init, inspectTraces } from "policygraph";
    await init();
    for (const call of [identifyFile, inspectTraces]) {
      await call("x,action").catch((error) => console.log(error.code, error.message));
    }`;
  assert.equal(
    run(folder, process.execPath, "--input-type=module", "-e", program),
    "load-failed could not load the readers; install the package again\n".repeat(2),
  );
});

test("it gives the same answers in a plain page", { timeout: 300_000 }, async () => {
  const outDir = join(scratch, "plain");
  fs.cpSync(join(project, "node_modules", "policygraph", "dist"), join(outDir, "dist"), {
    recursive: true,
  });
  fs.writeFileSync(
    join(outDir, "index.html"),
    `${examplesIn("docs/api.md", "html")}<script type="module">${example}</script>`,
  );
  assert.equal(await logged(await serve(outDir), 4), printed);
});

test("a git URL builds itself and gives the same answers", () => {
  const url = gitUrlOfCheckout(join(scratch, "repository"));
  const folder = install("from-git", "--allow-git=root", url);
  assert.equal(run(folder, process.execPath, "example.js"), printed);
});
