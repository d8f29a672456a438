// What is said when a wasm file cannot be loaded, or Node is too old to load it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { PolicyGraph } from "policygraph";
import { fails, inNewProcess } from "./support.mjs";

const ANSWERS = {
  "/absent": (response) => response.writeHead(404).end(),
  "/page": (response) => response.writeHead(200, { "content-type": "text/html" }).end("<p>Home"),
  "/silent": (response) => response.destroy(),
  "/cut": (response) =>
    response
      .writeHead(200, { "content-type": "application/wasm", "content-length": 1000 })
      .write("\0asm", () => response.destroy()),
};
const server = createServer(({ url }, response) => ANSWERS[url](response)).listen(0, "127.0.0.1");
await once(server, "listening");
after(() => server.close());

const at = (path) => `http://127.0.0.1:${server.address().port}${path}`;
const read = (wasm) => PolicyGraph.fromTraces("x,action\na,go\n", { wasm });

test("a wasm file that is not there is named, with where to get it", async () => {
  for (const [address, reason] of [
    [at("/absent"), "the server answered 404; reload the page"],
    [at("/page"), "the server answered with a web page; reload the page"],
    ["absent.wasm", "there is no such file"],
  ]) {
    const message = `^could not load ${address}: ${reason}.* copy the file there from the package's dist`;
    await fails(() => read(address), "load-failed", new RegExp(message));
  }
});

test("a download that fails, at once or halfway, is blamed on the connection", async () => {
  for (const address of [at("/silent"), at("/cut")]) {
    const message = `^could not load ${address}: the download failed; check the connection`;
    await fails(() => read(address), "load-failed", new RegExp(message));
  }
});

test("a Node without getBuiltinModule is told which versions work", () => {
  const printed = inNewProcess(`
    import { readFileSync } from "node:fs";
    import { init, play } from "policygraph";
    import { Kitchen, loadAgent } from "policygraph/overcooked";
    delete process.getBuiltinModule;
    const report = (error) => console.log(error.message);
    const file = new URL(import.meta.resolve("policygraph/policygraph.wasm"));
    await init().catch(report);
    await init(file).catch(report);
    await init(readFileSync(file));
    const env = new Kitchen("simple");
    const agent = await loadAgent("random", env);
    await play({ env, agents: [agent, agent], episodes: 1, workers: 1 }).catch(report);`);
  const message = `this is Node ${process.versions.node}; policygraph needs 20.16 or a later 20, or 22.3 or later`;
  assert.deepEqual(printed.split("\n"), [message, message, message]);
});
