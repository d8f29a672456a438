import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { init, play } from "policygraph";
import { checkLayout, Kitchen, train } from "policygraph/overcooked";
import { root } from "../examples.mjs";
import { downloadFrom, pageLink, upload } from "./page-helpers.js";
import { cell, holdWorkers, reloadOnceStored, titles } from "./train-helpers.js";
import { button, menu, test } from "./watch-helpers.js";

function pick(page: Page, piece: string): Promise<void> {
  return page.locator(".palette label", { hasText: piece }).click();
}

test("draws by mouse and keyboard, and says what is missing or out of reach", async ({ page }) => {
  const problems = page.locator(".problems");
  await page.goto("./#page=train");
  await expect(problems).toContainText("Soup can be made here");

  await pick(page, "Counter");
  await cell(page, 3, 1).click();
  await expect(problems).toContainText("needs a pot");
  await expect(button(page, "Train")).toBeDisabled();

  await page.getByRole("radio", { name: "Counter" }).press("ArrowRight");
  await page.keyboard.press("Tab");
  for (const key of ["ArrowLeft", "ArrowLeft", "Space"]) await page.keyboard.press(key);
  await expect(problems).toContainText("No cook can reach the pot");
  await expect(cell(page, 1, 1)).toHaveAccessibleName(/Pot, cut off/);

  await cell(page, 2, 1).dragTo(cell(page, 3, 1));
  await expect(page).toHaveURL(/plan=PPPXX/);
  await expect(button(page, "Train")).toBeEnabled();
  await button(page, "Undo").click();
  await expect(page).toHaveURL(/plan=PXXXX/);

  await pick(page, "Floor");
  await cell(page, 5, 1).click();
  await expect(page.getByText("The outer wall must stay closed")).toBeVisible();
  await button(page, "Wider").click();
  await expect(page).toHaveURL(/plan=PXXXXX/);
  await page.reload();
  await expect(page.getByRole("gridcell")).toHaveCount(24);
});

test("agrees with checkLayout, and names cells as the grid does", async ({ page }) => {
  await init();
  const problems = page.locator(".problems");
  const grid = "XPX\nO1S\nD2X\nXXX";
  const [blocked] = checkLayout(JSON.stringify({ grid })).problems;
  expect(blocked?.fatal).toBe(true);
  await page.goto(`./#page=train&plan=${grid.replaceAll("\n", "/")}`);
  await expect(problems.locator(".fatal")).toContainText(String(blocked?.message));
  await expect(problems).not.toContainText("Soup can be made");
  await expect(button(page, "Train")).toBeDisabled();

  await page.goto("./#page=train&plan=XXPXP/O..2O/X1..X/XDXSX");
  await expect(problems).toContainText("No cook can reach the pot in row 1, column 5.");
  await expect(cell(page, 5, 1)).toHaveAccessibleName(/Pot, cut off/);

  await page.goto("./#page=train&plan=XXPXXXX/O..XX2X/X1.XXXX/XDSXXXX");
  await expect(problems).toContainText("The green cook is walled in");
  await page.goto("./#page=train&plan=XX.PX/O..2O/X1..X/XDXSX");
  await expect(problems).toContainText("✕ The cell in row 1, column 3 is floor on the border");
});

test("keeps a drawing and its Undo through other kitchens, Back, a reload and Docs", async ({
  page,
}) => {
  const expectPots = async (...columns: number[]) => {
    const pots = page.getByRole("gridcell", { name: /row 1: Pot/ });
    await expect(pots).toHaveCount(columns.length);
    for (const column of columns) await expect(cell(page, column, 1)).toHaveAccessibleName(/Pot/);
  };
  await page.goto("./#page=train");
  await cell(page, 2, 1).click();
  await cell(page, 4, 1).click();
  await page.getByRole("textbox").fill("Three pots");

  await menu(page, "Start from").selectOption("counter_circuit");
  await expectPots(4, 5);
  await expect(page.getByText("Undo brings it back")).toBeVisible();
  await button(page, "Undo").click();
  await expectPots(2, 3, 4);
  await expect(menu(page, "Start from")).toHaveValue("cramped_room");

  await page.goBack();
  await expectPots(4, 5);
  await page.reload();
  await button(page, "Undo").click();
  await expectPots(2, 3, 4);

  await page.getByRole("link", { name: "Docs" }).click();
  await page.waitForURL(/docs/);
  await page.goto("./#page=train");
  await expectPots(2, 3, 4);
  await expect(page.getByRole("textbox")).toHaveValue("Three pots");
  await button(page, "Undo").click();
  await expectPots(2, 3);
});

test("opens a stored drawing of version 1, whose kitchen may be gone", async ({ page }) => {
  const record = readFileSync(join(root, "tests/fixtures/drawing-v1.json"), "utf8");
  await page.addInitScript((text) => localStorage.setItem("policygraph/drawing", text), record);
  await page.goto("./#page=train");
  await expect(page).toHaveURL(/kitchen=cramped_room&plan=XPPPX/);
  await expect(page.getByRole("textbox")).toHaveValue("Three pots");
  await button(page, "Undo").click();
  await expect(menu(page, "Start from")).toHaveValue("coordination_ring");
  await expect(button(page, "Undo")).toBeDisabled();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a run goes on through other pages and Back, and warns before a reload", async ({ page }) => {
  const release = await holdWorkers(page);
  await page.goto("./#page=train&steps=1000");
  await menu(page, "Start from").selectOption("serving_hatch");
  await button(page, "Train").click();
  await expect(page.locator(".training")).toContainText("Practising in Serving hatch");

  // The warning blocks the page, so it is dismissed without waiting for `evaluate`.
  const [warning] = await Promise.all([
    page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.type())),
    page.evaluate(() => location.reload()),
  ]);
  expect(warning).toBe("beforeunload");

  await page.goBack();
  await expect(menu(page, "Start from")).toHaveValue("cramped_room");
  await pageLink(page, "Your data").click();
  await expect(page.locator("data-page")).toBeVisible();
  await pageLink(page, "Train").click();
  await expect(page.locator(".training")).toContainText("Practising in Serving hatch");
  await release();
  await expect(page.locator(".training")).toContainText("Saved as “My agent”, for Serving hatch");

  await pageLink(page, "Your data").click();
  await expect(page.locator("data-page")).toBeVisible();
  await page.goBack();
  await expect(page.locator(".agent-preview")).toBeVisible();
  const wouldWarn = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));
  await expect.poll(() => page.evaluate(wouldWarn)).toBe(false);
  await expect(titles(page)).toHaveText(["My agent"]);
});

test("trains the package's agent in a drawn kitchen, keeps both, and explains it", async ({
  page,
}) => {
  await init();
  await page.goto("./#page=train&steps=300000&seed=3");
  await cell(page, 2, 1).click();
  await page.getByRole("textbox").fill("Two pots");
  await button(page, "Train").click();
  await expect(page.locator(".training")).toContainText("Saved as");

  const layout = await downloadFrom(button(page, "Download Two pots"));
  const weights = await downloadFrom(button(page, "Download My agent"));
  const env = new Kitchen(layout.buffer.toString());
  expect(env.grid[0]).toBe("XPPXX");
  let lastScore = 0;
  const agent = await train({
    kitchen: env,
    steps: 300_000,
    seed: 3,
    onProgress: ({ score }) => {
      lastScore = score ?? 0;
    },
  });
  expect(weights.buffer.equals(agent.save())).toBe(true);
  const { mean } = await play({ env, agents: [agent, agent], episodes: 50, seed: 3 });
  await expect(page.locator(".sentence")).toContainText(`scores ${Math.round(mean)} points`);
  await expect(page.locator(".training td").last()).toHaveText(String(Math.round(lastScore)));

  await test.step("Watch opens on it, also after a reload", async () => {
    await page.getByRole("link", { name: "Watch and ask it" }).click();
    await expect(page).not.toHaveURL(/page=train/);
    await reloadOnceStored(page, ["Two pots", "My agent"]);
    await expect(menu(page, "Environment").locator(":checked")).toHaveText("Two pots");
    await expect(menu(page, "Watch").locator(":checked")).toHaveText("My agent");
    await expect(page.locator(".size").first()).toContainText("in 1,500 games");
  });

  await test.step("both can be deleted, and opened again from their files", async () => {
    await pageLink(page, "Train").click();
    page.once("dialog", (dialog) => dialog.accept());
    await button(page, "Delete Two pots").click();
    await expect(page.locator(".saved-items li")).toHaveCount(0);
    await upload(page, weights);
    await expect(page.getByRole("alert")).toContainText("open that kitchen’s file first");
    await upload(page, layout);
    await expect(page.locator(".saved-items li")).toHaveCount(1);
    await upload(page, weights);
    await expect(page.locator(".saved-items li")).toHaveCount(2);
    await reloadOnceStored(page, ["two-pots", "my-agent"]);
    await expect(titles(page)).toHaveText(["two-pots", "my-agent"]);
  });

  await test.step("both can be renamed, and opening them again adds nothing", async () => {
    for (const [before, after, key] of [
      ["two-pots", "<b>Galley</b>", "Enter"],
      ["my-agent", "Never mind", "Escape"],
      ["my-agent", "Ada", "Enter"],
    ] as const) {
      await button(page, `Rename ${before}`).click();
      await expect(page.getByRole("textbox", { name: `New name for ${before}` })).toBeFocused();
      await page.keyboard.type(after);
      await page.keyboard.press(key);
    }
    await expect(button(page, "Rename Ada")).toBeFocused();
    await upload(page, layout);
    await expect(page.getByRole("alert")).toContainText("is here already, as “<b>Galley</b>”");
    await upload(page, weights);
    await expect(page.getByRole("alert")).toContainText("is here already, as “Ada”");
    await reloadOnceStored(page, ["<b>Galley</b>", "Ada"]);
    await expect(titles(page)).toHaveText(["<b>Galley</b>", "Ada"]);
    await expect(page.locator(".saved-items li").last()).toContainText(
      "an agent for <b>Galley</b>",
    );
  });
});

test("draws the curve while it trains, and saves nothing when cancelled", async ({ page }) => {
  await page.goto("./#page=train&steps=30000000");
  await button(page, "Train").click();
  await expect(page.locator(".training .clock")).toContainText("score");
  await button(page, "Cancel").click();
  await expect(page.locator(".training")).toContainText("Cancelled");
  await expect(page.locator(".saved-items li")).toHaveCount(0);
});

test("refuses bad files, and keeps the drawing", async ({ page }) => {
  await page.goto("./#page=train&plan=XPPXX/O..2O/X1..X/XDXSX");
  const slow = '{"grid": "XPXX\\nO12S\\nXDXX", "cook_time": "slow"}';
  for (const [name, content, reason] of [
    ["notes.layout", "{ not a kitchen }", "in the layout, line 1: expected a key in quotes"],
    ["notes.safetensors", "{ not a kitchen }", "the agent is damaged or cut short. Nothing"],
    ["notes.onnx", "{ not a kitchen }", "the model is damaged, cut short or not in ONNX format"],
    ["word.layout", "hello", "the layout holds no kitchen"],
    ["slow.layout", slow, 'in the layout, line 1, cook_time: found "slow"; expected a number'],
    ["log.csv", "state,action\n1,2", "it is neither a kitchen’s layout nor an agent; open it on"],
  ] as const) {
    await upload(page, { name, buffer: Buffer.from(content) });
    await expect(page.getByRole("alert")).toContainText(`“${name}” could not be opened: ${reason}`);
  }
  await expect(cell(page, 2, 1)).toHaveAccessibleName(/Pot/);
  await expect(page.locator(".saved-items li")).toHaveCount(0);
});

test.describe("on a phone without storage", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 844 } });

  test("draws by touch, and keeps the kitchen for this visit", async ({ page }) => {
    await page.addInitScript(() =>
      Object.defineProperty(window, "indexedDB", { value: undefined }),
    );
    await page.goto("./#page=train");
    await cell(page, 2, 1).tap();
    await button(page, "Save").tap();
    await expect(page.locator(".saved-items")).toContainText("not letting the site store anything");
    await pageLink(page, "Play").tap();
    await menu(page, "Kitchen").selectOption({ label: "My kitchen" });
    await expect(page.locator(".games h2")).toContainText("in My kitchen");
  });
});
