import { expect, type Page } from "@playwright/test";
import { graphSize, type Host, OFFLINE_FILE, test } from "./hosted-helpers.js";
import { tour } from "./offline-tour.js";

test.use({ serviceWorkers: "allow", reducedMotion: "reduce" });

const WORKER = "service-worker.js";
/** A first view that takes little work. */
const LINK = "./#agent=human";

async function visit(page: Page): Promise<void> {
  await page.goto(LINK);
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
}

/** The browser's own switch does not reach a service worker, so the server goes too. */
async function unplug(page: Page, host: Host): Promise<void> {
  host.stop();
  await page.context().setOffline(true);
}

function cacheNames(page: Page): Promise<string[]> {
  return page.evaluate(() => caches.keys());
}

/** Replaces the site with one whose title, style sheet's name and edition differ. */
function deployAgain({ files }: Host): void {
  const styles = [...files.keys()].find((name) => name.endsWith(".css")) ?? "";
  files.set("assets/second.css", files.get(styles) ?? Buffer.of());
  files.delete(styles);
  for (const name of ["index.html", WORKER]) {
    const text = String(files.get(name))
      .replace(styles, "assets/second.css")
      .replace("<title>", "<title>Second ")
      .replace(/edition-\w+/, "edition-second");
    files.set(name, Buffer.from(text));
  }
}

test("after one visit, all of the site works with the network off", async ({ page, host }) => {
  await visit(page);
  const unasked = [...host.files.keys()].filter((name) => !host.requests.includes(name));
  expect(unasked).toEqual([OFFLINE_FILE]);
  await unplug(page, host);
  await page.reload();
  await expect(graphSize(page)).toBeVisible();
  await tour(page);
});

test("offline, a folder's address opens its page, with or without the slash", async ({
  page,
  host,
}) => {
  await visit(page);
  await page.goto("docs/index.html");
  const title = await page.title();
  await unplug(page, host);
  for (const [asked, shown] of [
    ["docs/", "docs/"],
    ["docs/?from=mail", "docs/?from=mail"],
    ["docs", "docs/"],
    ["docs?from=slides#reference", "docs/?from=slides#reference"],
    ["docs/index", "docs/index"],
  ] as const) {
    await page.goto(asked);
    await expect(page).toHaveURL(host.url + shown);
    await expect(page).toHaveTitle(title);
  }
});

test("keeps nothing until the first view is there", async ({ page, host }) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  host.delay = (name) => (name.includes("counter_circuit") ? held : undefined);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(600_000);
  await page.addInitScript(() => {
    const { serviceWorker } = navigator;
    const register = serviceWorker.register.bind(serviceWorker);
    serviceWorker.register = (address) => {
      sessionStorage.shownAtRegistration = document.querySelector("#demo")?.textContent;
      return register(address);
    };
  });
  await page.goto(`${LINK}&kitchen=counter_circuit`);
  await expect.poll(() => host.requests.join()).toContain("counter_circuit");
  await page.clock.runFor(20_000);
  release();
  await page.clock.resume();
  await expect.poll(() => host.requests).toContain(WORKER);
  expect(await page.evaluate(() => sessionStorage.shownAtRegistration)).toMatch(/\d states, from/);
});

test("a new deployment shows at once, and replaces only the old cache", async ({ page, host }) => {
  await visit(page);
  const [first = ""] = await cacheNames(page);
  const neighbour = first.replace("course/", "course/another-copy/");
  await page.evaluate((name) => caches.open(name).then(() => {}), neighbour);

  deployAgain(host);
  await page.reload();
  await expect(page).toHaveTitle(/^Second/);
  const second = first.replace(/edition-\w+/, "edition-second");
  await expect.poll(() => cacheNames(page)).toEqual([neighbour, second]);

  await unplug(page, host);
  await page.reload();
  await expect(page).toHaveTitle(/^Second/);
  await expect(graphSize(page)).toBeVisible();
});
