// The wheel's widget in a browser, with a few lines in place of anywidget's side of the page.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { chromium, expect } from "@playwright/test";
import { launchOptions } from "../../scripts/lib/browser.mjs";
import { root } from "../examples.mjs";
import { needsPython, pythonIn } from "../python/support.mjs";

/** Prints the state of every widget that three outputs open, by its reference. */
const PROGRAM = `import json, policygraph as pg
from ipywidgets.widgets.widget import _instances as widgets
car, cook = map(pg.PolicyGraph.load, ["graph-v2-learned.json", "graph-v1.json"])
for shown in [car, cook.show(state={"pot_state(Pot0)": "Finished"}), cook.show(colour="held", hide="questions")]:
    shown._repr_mimebundle_()
print(json.dumps({f"anywidget:{id}": it.get_state() for id, it in widgets.items()}))`;

async function renderAll(states) {
  const load = async ({ _esm }) =>
    (await import(URL.createObjectURL(new Blob([_esm], { type: "text/javascript" })))).default;
  const host = { getWidget: async (id) => ({ exports: (await load(states[id])).initialize() }) };
  for (const state of Object.values(states).filter((it) => it.graph)) {
    const el = document.body.appendChild(document.createElement("div"));
    await (await load(state)).render({ model: { get: (name) => state[name] }, el, host });
  }
}

test("several widgets answer and draw in one page, offline", needsPython, async (t) => {
  const states = JSON.parse(pythonIn(join(root, "tests/fixtures"))("-c", PROGRAM));
  const browser = await chromium.launch(await launchOptions());
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1000, height: 2200 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.route("http://localhost/", (route) => route.fulfill({ contentType: "text/html" }));
  await page.goto("http://localhost/");
  page.on("request", (it) => it.url().startsWith("blob:") || faults.push(it.url()));
  await page.evaluate(renderAll, states);

  const eventually = expect.configure({ timeout: 60_000 });
  const [car, pot, whole] = await page.locator("policygraph-view").all();
  await eventually(car.locator("canvas.policy-map")).toContainText("observations");
  await car.getByRole("button", { name: "When do you" }).click();
  await eventually(car.locator(".sentence")).toContainText("velocity");
  await eventually(pot.locator(".sentence")).toContainText("pot 0 is ready");
  // Its layout runs in a worker, with the second wasm.
  await eventually(whole.getByRole("button", { name: "Zoom in" })).toBeVisible();
  assert.equal(await whole.locator(".ask").count(), 0);
  assert.deepEqual(faults, []);
});
