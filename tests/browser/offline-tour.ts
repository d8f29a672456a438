import { expect, type Page } from "@playwright/test";
import { envIds } from "policygraph/envs";
import { Game, kitchenNames } from "policygraph/overcooked";
import { linearModel } from "../package/onnx-writer.mjs";
import { envStudy, LANDER } from "./env-helpers.js";
import { graphSize } from "./hosted-helpers.js";
import { downloadFrom, SMALL_TRIAL, smallTrial, upload, wholePercent } from "./page-helpers.js";
import { button, humanStudy, sizeOf } from "./watch-helpers.js";

/** The package lists them first, and only they have human games. */
const PAPER_KITCHENS = 5;

function go(page: Page, link: string): Promise<void> {
  return page.evaluate((hash) => location.assign(hash), link);
}

/** Uses all that the site loads on demand: every page, agent, human game, sample and wasm. */
export async function tour(page: Page): Promise<void> {
  await watchEveryPerson(page);
  await tryEveryAgent(page);
  await watchEveryEnv(page);
  await workOnEveryPage(page);
  await openOwnData(page);
}

async function watchEveryPerson(page: Page): Promise<void> {
  for (const kitchen of kitchenNames.slice(0, PAPER_KITCHENS)) {
    const { graph } = await humanStudy(kitchen, "D11", 0);
    await go(page, `#kitchen=${kitchen}&agent=human&predicates=D11&step=0`);
    await expect(graphSize(page)).toContainText(sizeOf(graph));
  }
}

/** Experiments loads many agents for little work. Neighbours here differ in their count of graphs. */
async function tryEveryAgent(page: Page): Promise<void> {
  for (const [study, kitchens] of [
    ["kitchen=paper&agent=gail&partner=ppo-with-gail", PAPER_KITCHENS],
    ["kitchen=serving_hatch&agent=ppo", 1],
    ["kitchen=paper&agent=ppo", PAPER_KITCHENS],
    ["kitchen=tomato_bistro&agent=ppo", 1],
  ] as const) {
    await go(page, `#page=experiments&episodes=1&trials=2&${study}`);
    await page.getByText(`Done: ${4 * kitchens} graphs`).waitFor();
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
}

async function watchEveryEnv(page: Page): Promise<void> {
  for (const [id, agent] of [
    ...envIds.map((id) => [id, "ppo"] as const),
    [LANDER, "ppo-early"] as const,
  ]) {
    const { graph } = await envStudy(id, agent);
    await go(page, `#kitchen=${id}&agent=${agent}&predicates=cuts&step=20&ask=why-not`);
    await expect(graphSize(page)).toContainText(sizeOf(graph));
    await expect(page.locator(".tested .statement")).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
  await button(page, "When do you fail?").click();
  await expect(page.locator(".failure-answer .count")).toContainText("of 200 episodes");
  await go(page, "#kitchen=MountainCar-v0&states=4&more=predicates");
  await expect(graphSize(page)).toContainText(/^4 states/);
  await expect(button(page, "Use these")).toBeVisible();
}

async function workOnEveryPage(page: Page): Promise<void> {
  const { greedy } = await smallTrial("cramped_room", "D11");
  const kept = wholePercent(greedy.transferredLearning);
  await go(page, `#page=compare&${SMALL_TRIAL}`);
  await expect(page.locator("compare-page")).toContainText(kept);

  await go(page, `#page=compare&mode=agents&${SMALL_TRIAL}`);
  await expect(page.locator(".differ-example canvas")).toHaveCount(2);

  await go(page, "#page=play&pace=turns&episodes=1&steps=1");
  await button(page, "Start").press("Enter");
  await page.keyboard.press("ArrowUp");
  const { buffer } = await downloadFrom(button(page, "Download Game 1"));
  expect(Game.load(String(buffer)).replay()).toHaveLength(2);

  await go(page, "#page=train&steps=1000");
  await button(page, "Train").click();
  await expect(page.locator(".training")).toContainText("Saved as");
  await page.reload();
  await expect(button(page, /^Download My agent/)).toBeVisible();
}

async function openOwnData(page: Page): Promise<void> {
  const episodes = { cartpole: 40, taxi: 200, pursuit: 30, tictactoe: 200 };
  for (const [sample, count] of Object.entries(episodes)) {
    await go(page, `#page=data&data=${sample}`);
    await expect(page.locator(".ask .size")).toContainText(`in ${count} episodes`);
  }
  // Each player's part in a game counts as an episode.
  await expect(page.locator(".failure-answer .count")).toContainText("of 400 episodes");
  await go(page, "#page=data&data=taxi&other=early-late");
  await expect(page.locator(".differ .sentence")).toContainText("for the last third");
  const model = linearModel({ shape: ["n", 62], weight: () => 0 });
  await upload(page, { name: "cramped_room.onnx", buffer: Buffer.from(model) });
  await expect(page.locator(".kitchen canvas")).toBeVisible();
  await expect(page).toHaveURL(/agent=own-/);
}
