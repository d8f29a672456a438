// The Map, and the other pictures of a policy over numbers.

import { expect, type Page } from "@playwright/test";
import { init, PolicyGraph } from "policygraph";
import { loadAgent, makeEnv } from "policygraph/envs";
import { downloadFrom } from "./page-helpers.js";
import { textsIn } from "./svg-helpers.js";
import { button, itemAt, menu, test } from "./watch-helpers.js";

const picture = (page: Page) => page.locator(".graph canvas");

async function saved(page: Page): Promise<string> {
  const { buffer } = await downloadFrom(button(page, "Save as SVG"));
  expect((await textsIn(page, buffer)).filter(({ inside }) => !inside)).toEqual([]);
  return buffer.toString();
}

/** The middle of the only solid red disc above the legend, in CSS pixels. */
function redDot(page: Page) {
  return picture(page).evaluate((canvas: HTMLCanvasElement) => {
    const { width, height } = canvas;
    const { data = [] } = canvas.getContext("2d")?.getImageData(0, 0, width, height) ?? {};
    const isRed = (at: number) => data[4 * at] === 0xd5 && data[4 * at + 1] === 0x36;
    const around = [-3, 3].flatMap((dx) => [dx, dx * width]);
    for (let at = 0; at < width * (height - 60); at++) {
      if (isRed(at) && around.every((step) => isRed(at + step)))
        return { x: at % width, y: Math.floor(at / width) + 1 };
    }
    throw new Error("There is no red dot.");
  });
}

test("the Map follows the episode, keeps its axes in the link, and is saved clean", async ({
  page,
}) => {
  await page.goto("./#kitchen=MountainCar-v0&step=20");
  await button(page, "Map").click();
  await expect(picture(page)).toContainText("The policy over “position” and “velocity”");
  const current = picture(page).locator("[aria-current=true]");
  const early = await saved(page);
  expect(early).not.toMatch(/>(now|likely next)<|#d5362e|#ffc933/);
  for (const words of ["position (m)", "velocity (m/step)", "accelerate left", "start", "end"]) {
    expect(early).toContain(`>${words}<`);
  }

  await page.getByLabel("Go to step").fill("85");
  await page.keyboard.press("Enter");
  await expect(current).toContainText("usually accelerate right");
  expect((await saved(page)) === early).toBe(true);
  // The region under the dot is that of the step's own state.
  const here = await current.textContent();
  await picture(page).hover({ position: await redDot(page) });
  await expect(picture(page)).toHaveAttribute("title", String(here));
  await picture(page).click({ position: await redDot(page) });
  await expect(page.locator(".kitchen h2")).toContainText("A real example");
  await expect(current).toHaveText(String(here));

  const other = picture(page).locator("button", { hasText: "usually accelerate left" }).first();
  await other.press("Enter");
  await expect(other).toHaveAttribute("aria-current", "true");

  await menu(page, "Across").selectOption("velocity");
  await expect(page).toHaveURL(/view=map&x=velocity&y=position/);
  await page.reload();
  await expect(picture(page)).toContainText("The policy over “velocity” and “position”");

  await menu(page, "Environment").selectOption("cramped_room");
  await expect(button(page, "Here")).toHaveAttribute("aria-pressed", "true");
  await expect(button(page, "Map")).toHaveCount(0);
});

test("a car's Summary runs from a start to the flag, and its Whole graph shows actions", async ({
  page,
}) => {
  await page.goto("./#kitchen=MountainCar-v0&step=20&view=summary");
  const boxes = picture(page).locator("button");
  await expect(boxes.filter({ hasText: "of episodes come here first" })).not.toHaveCount(0);
  await expect(boxes.filter({ hasText: "the end: reached the flag in 10 of 10" })).not.toHaveCount(
    0,
  );
  const summary = await saved(page);
  for (const words of ["Start", "End", "accelerate left"]) expect(summary).toContain(`>${words}<`);
  expect(summary).not.toMatch(/likely next|…/);

  await button(page, "Whole graph").click();
  await expect(page).toHaveURL(/colour=action/);
  expect(await saved(page)).toMatch(/coloured by usual action<.*>accelerate right</s);
});

test("a learned graph has every view, with short labels and exact tests", async ({ page }) => {
  await init();
  const env = await makeEnv("MountainCar-v0");
  const agents = [await loadAgent("ppo", env)];
  const learn = { maxStates: 8, rounds: 0 };
  const graph = await PolicyGraph.fit({ env, agents, learn, episodes: 20, seed: 1, workers: 0 });
  const layout = await graph.layout({ workers: 0 });
  const busiest = graph.describe(layout.stateOf(0));
  expect(layout.nodeOf(busiest.state)).toBe(0);
  await page.route("**/package/*", (route) =>
    route.fulfill({ path: "dist/policygraph-elements.js" }),
  );
  const body = `<!doctype html><policygraph-view></policygraph-view><script src="package/elements.js"></script>`;
  await page.route("**/bare.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto("./bare.html");
  const view = page.locator("policygraph-view");
  await view.evaluate((element, graph) => Object.assign(element, { graph }), graph.save());

  const chips = view.locator(".chip");
  await expect(chips).toHaveText([busiest.label]);
  await expect(view.locator(".chips")).toHaveAttribute("data-lead", "Here:");
  await button(view, "exact tests").click();
  await expect(chips).toHaveText([busiest.label, ...busiest.conditions]);
  const next = graph.neighbourhood(busiest.state).actions.flatMap(({ successors }) => successors);
  const other = graph.describe(
    itemAt(
      next.filter(({ changes }) => changes.length > 0),
      0,
    ).state,
  );
  await view
    .locator("canvas button", { hasText: `then ${other.label} (` })
    .first()
    .press("Enter");
  await expect(chips).toHaveText([other.label, ...other.conditions]);

  await button(view, "Map").click();
  await expect(view.locator("canvas button")).toHaveCount(graph.stats.nodes);
  await expect(view.locator("canvas [aria-current=true]")).toContainText(other.label);
  await button(view, "Summary").click();
  await expect(view.locator("canvas")).toContainText("the end: reaches the flag, or time is up");
  await button(view, "Whole graph").click();
  await view.getByRole("application").press("n");
  await expect(view.locator("canvas [aria-live]")).toContainText(
    `${busiest.label}, ${busiest.conditions[0]}`,
  );
  await view.getByRole("application").press("Enter");
  await expect(chips.first()).toHaveText(busiest.label);
});

test("a log's Map has its observations, and an old link keeps its colours", async ({ page }) => {
  await page.goto("./#page=data&data=cartpole&view=map&x=mood");
  await expect(picture(page)).toContainText(/[\d,]+ observations.*pole angular velocity/);
  await expect(page.locator(".axes")).toContainText("no numbers for “mood”");
  await page.goto("./#page=data&data=cartpole&view=whole&minVisits=1&minCount=1");
  await expect(menu(page, "Colour by")).toHaveValue(/^variable:/);
});
