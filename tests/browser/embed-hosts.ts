// Pages that embed the elements, on one origin, with the package on another.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type OutgoingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { examplesIn, root } from "../examples.mjs";
import { collectFaults } from "./watch-helpers.js";

export const SCRIPT = "policygraph-elements.js";
export const dist = join(root, "dist");

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
};

/** The manual's code in a language. */
export function documented(language: string): string {
  return examplesIn("docs/embedding.md", language).trim();
}

export async function serve(folder: string, headers: OutgoingHttpHeaders = {}) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://127.0.0.1").pathname.replace(
      /\/$/,
      "/index.html",
    );
    const body = await readFile(join(folder, path)).catch(() => null);
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type, ...headers }).end(body);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    headers,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export interface Host {
  readonly folder: string;
  /** The origin of `dist/`, which sends no CORS headers unless they are added here. */
  readonly assets: { readonly origin: string; readonly headers: OutgoingHttpHeaders };
  /** The errors that the page has logged. Any left at the end fail the test. */
  readonly faults: string[];
  write(name: string, text: string): void;
  /** Opens a page under the manual's policy. The script tag is added unless there is one. */
  open(body: string, editPolicy?: (policy: string) => string): Promise<void>;
}

export const test = base.extend<{ host: Host }>({
  host: async ({ page }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "policygraph-embed-"));
    const [pages, assets] = await Promise.all([serve(folder), serve(dist)]);
    const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
    const faults = collectFaults(page);
    await use({
      folder,
      assets,
      faults,
      write,
      async open(body, editPolicy = (policy) => policy) {
        const policy = documented("text").replace("https://assets.example", assets.origin);
        pages.headers["content-security-policy"] = editPolicy(policy);
        const script = body.includes("<script") ? "" : `<script src="${SCRIPT}"></script>`;
        const markup = (script + body).replaceAll(
          '<script src="',
          `<script src="${assets.origin}/`,
        );
        write("index.html", `<!doctype html><html lang="en"><title>Host</title>${markup}`);
        await page.goto(pages.origin);
      },
    });
    pages.close();
    assets.close();
    rmSync(folder, { recursive: true });
    expect(faults).toEqual([]);
  },
});

/** Styles the host's page in a way that its policy does not forbid. */
export function styleHost(page: Page, rules: string): Promise<void> {
  return page.evaluate((text) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    document.adoptedStyleSheets = [sheet];
  }, rules);
}
