import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, type Locator, type Page } from "@playwright/test";
import { test as base } from "./watch-helpers.js";

export const SITE_FOLDER = fileURLToPath(new URL("../../www/dist", import.meta.url));
export const OFFLINE_FILE = "policygraph-offline.html";

const SUB_PATH = "/~ada/a%20course/";
/** What the oldest of servers knows, which leaves out wasm. */
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** A plain static server, with the built site in a folder of it. */
export class Host {
  /** Changing these is a new deployment. */
  readonly files = new Map(
    readdirSync(SITE_FOLDER, { recursive: true, encoding: "utf8" })
      .filter((name) => statSync(join(SITE_FOLDER, name)).isFile())
      .map((name) => [name.replaceAll("\\", "/"), readFileSync(join(SITE_FOLDER, name))]),
  );
  /** The files asked for, in order. */
  readonly requests: string[] = [];
  /** Awaited before each answer. */
  delay: (name: string) => Promise<void> | undefined = () => undefined;
  url = "";

  readonly #server = createServer(async ({ url = "" }, response) => {
    const name = url.startsWith(SUB_PATH) ? url.slice(SUB_PATH.length) || "index.html" : url;
    this.requests.push(name);
    await this.delay(name);
    const file = this.files.get(name);
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(file ? 200 : 404, { "content-type": type }).end(file);
  });

  async start(): Promise<void> {
    await new Promise<void>((listening) => this.#server.listen(0, "127.0.0.1", listening));
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${SUB_PATH}`;
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}

export const test = base.extend<{ host: Host }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here.
  host: async ({}, use) => {
    const host = new Host();
    await host.start();
    await use(host);
    host.stop();
  },
  baseURL: ({ host }, use) => use(host.url),
});

/** There once Watch has a graph. */
export function graphSize(page: Page): Locator {
  return page.getByText(/\d states, from [\d,]+ decisions/);
}

/** Makes the browser reject SIMD, as an older one does. */
export async function withoutSimd(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const SIMD_PREFIX = 0xfd;
    const { validate } = WebAssembly;
    WebAssembly.validate = (bytes) =>
      !(bytes as Uint8Array).includes(SIMD_PREFIX) && validate(bytes);
  });
}

export async function expectNoSimdMessage(page: Page): Promise<void> {
  await expect(page.locator("#demo")).toHaveText(/^\s*This browser cannot run the kitchen.*SIMD/, {
    useInnerText: true,
  });
  await expect(page.getByRole("alert")).toBeVisible();
}
