import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/lib/browser.mjs";

const port = Number(process.env.POLICYGRAPH_TEST_PORT ?? 4183);
const baseURL = `http://127.0.0.1:${port}/`;

export default defineConfig({
  testDir: "tests/browser",
  // These only end a test that is stuck: a busy machine may take many times as long as an idle one.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  // Much of a test is waiting, which a second one can use.
  workers: 2,
  fullyParallel: true,
  reporter: "list",
  use: {
    baseURL,
    launchOptions: await launchOptions(),
    viewport: { width: 1366, height: 768 },
    // Otherwise every test would end by downloading the whole site.
    serviceWorkers: "block",
  },
  webServer: {
    command: `npx vite preview www --host 127.0.0.1 --port ${port} --strictPort`,
    url: baseURL,
  },
});
