// Pans and zooms a graph of 20,000 states in Chromium. It needs the built package.

import { join } from "node:path";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { launchOptions } from "../scripts/lib/browser.mjs";
import { root, stop } from "../scripts/lib/run.mjs";
import { print } from "./measure.mjs";

const NODES = 20_000;
const FRAMES = 240;
const MIN_FRAME_RATE = 50;
const PAGE = '<body style="margin:0"><canvas style="display:block;width:100vw;height:100vh">';

const server = await preview({
  configFile: false,
  root,
  build: { outDir: join(root, "dist") },
  preview: { host: "127.0.0.1", port: 0 },
});
const browser = await chromium.launch(await launchOptions());
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const address = String(server.resolvedUrls?.local[0]);
  await page.route(address, (route) => route.fulfill({ contentType: "text/html", body: PAGE }));
  await page.goto(address);
  const cpuTime = await cpuClock(page);
  const bench = await page.evaluateHandle(openGraph, { address, nodes: NODES });
  const { nodes, links, layoutTime } = await bench.evaluate(({ facts }) => facts);
  if (nodes < NODES) stop(`the graph has ${nodes} states; expected ${NODES}`);
  console.log(`Whole graph: ${nodes} states and ${links} links, at 1280 × 720`);
  print("Layout, in a worker", `${(layoutTime / 1e3).toFixed(1)} s`);

  await page.mouse.move(640, 360);
  for (const gesture of /** @type {const} */ (["hover", "zoom", "pan"])) {
    if (gesture === "pan") await page.mouse.down();
    const before = await cpuTime();
    const rate = await bench.evaluate((it, run) => it.perform(run.gesture, run.frames), {
      gesture,
      frames: FRAMES,
    });
    const cost = ((await cpuTime()) - before) / FRAMES;
    const verdict = rate < MIN_FRAME_RATE ? ` (below ${MIN_FRAME_RATE})` : "";
    print(gesture, `${rate.toFixed(0)} frames/s${verdict}, ${cost.toFixed(1)} ms CPU a frame`);
  }
  const longest = await bench.evaluate((it) => it.longestTask());
  print("Longest task, from the layout's start", longest ? `${longest} ms` : "under 50 ms");
} finally {
  await browser.close();
  await server.close();
}

/**
 * Reads the milliseconds of CPU that the page's process has used, which other work on the machine
 * disturbs less than it does a frame rate.
 * @param {import("@playwright/test").Page} page
 */
async function cpuClock(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  return async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1e3 * (metrics.find(({ name }) => name === "ProcessTime")?.value ?? Number.NaN);
  };
}

/**
 * Runs in the page. A cook that acts at random, beside one that cooks, reaches the most states.
 * @param {{ address: string, nodes: number }} options
 */
async function openGraph({ address, nodes }) {
  const [{ init, PolicyGraph }, { Kitchen, loadAgent }, { WholeGraphView }] = await Promise.all(
    ["index", "overcooked", "views"].map((entry) => import(`${address}${entry}.js`)),
  );
  await init();
  const env = new Kitchen("coordination_ring");
  const agents = [await loadAgent("scripted", env), await loadAgent("random", env)];
  const discretizer = env.predicates("D14");
  const graph = await PolicyGraph.fit({
    env,
    agents,
    player: 1,
    discretizer,
    episodes: 8000,
    seed: 1,
  });

  const pause = (/** @type {number} */ time) => new Promise((resume) => setTimeout(resume, time));
  await pause(0);
  let longest = 0;
  new PerformanceObserver((tasks) => {
    longest = Math.max(longest, ...tasks.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask" });

  const start = performance.now();
  const layout = await graph.layout({ limit: nodes });
  const layoutTime = performance.now() - start;
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  new WholeGraphView(canvas).show({ layout, current: layout.stateOf(0) });

  const circle = (/** @type {number} */ frame) =>
    new PointerEvent("pointermove", {
      pointerId: 1,
      clientX: 640 + 300 * Math.sin(frame / 20),
      clientY: 160 + 200 * Math.cos(frame / 20),
    });
  const events = {
    hover: circle,
    pan: circle,
    // In and out by turns, ending some way in.
    zoom: (/** @type {number} */ frame) =>
      new WheelEvent("wheel", { clientX: 640, clientY: 360, deltaY: frame % 100 < 50 ? -20 : 20 }),
  };
  // Time for the view to paint a sharp picture, which is part of what the longest task covers.
  const rest = () => pause(2000);
  return {
    facts: { nodes: layout.nodes.visits.length, links: layout.links.count.length, layoutTime },
    longestTask: () => rest().then(() => Math.round(longest)),
    /**
     * Sends one event in every frame, so that every frame has to be painted. Returns their rate.
     * @param {keyof typeof events} gesture
     * @param {number} frames
     */
    async perform(gesture, frames) {
      await rest();
      const first = await new Promise(requestAnimationFrame);
      let last = first;
      for (let frame = 0; frame < frames; frame++) {
        canvas.dispatchEvent(events[gesture](frame));
        last = await new Promise(requestAnimationFrame);
      }
      return (1000 * frames) / (last - first);
    },
  };
}
