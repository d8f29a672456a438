// Remakes the README's picture from the built site.

import { statSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { launchOptions } from "./lib/browser.mjs";
import { root, stop } from "./lib/run.mjs";

/** A moment with something to see: a load in hand, a busy pot and several likely actions. */
const LINK = "#kitchen=cramped_room&step=108";
const LARGEST_SIZE = 250_000;
const path = join(root, "docs", "screenshot.png");

const server = await preview({ root: join(root, "www"), preview: { host: "127.0.0.1", port: 0 } });
const browser = await chromium.launch(await launchOptions());
try {
  const page = await browser.newPage({
    viewport: { width: 1366, height: 768 },
    reducedMotion: "reduce",
  });
  await page.goto(`${server.resolvedUrls?.local[0]}${LINK}`);
  await page.getByText("of the score").waitFor({ timeout: 120_000 });
  await page.screenshot({ path });
} finally {
  await browser.close();
  await server.close();
}

const { size } = statSync(path);
if (size > LARGEST_SIZE) stop(`${path} has ${size} bytes; expected at most ${LARGEST_SIZE}`);
console.log(`Wrote ${path} (${Math.round(size / 1000)} kB)`);
