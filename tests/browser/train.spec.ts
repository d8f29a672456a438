import { expect, type Page } from "@playwright/test";
import { init, play } from "policygraph";
import { Kitchen, train } from "policygraph/overcooked";
import { downloadFrom, pageLink, upload } from "./page-helpers.js";
import { button, menu, test } from "./watch-helpers.js";

function cell(page: Page, column: number, row: number) {
  return page.getByRole("gridcell", { name: `Column ${column}, row ${row}:` });
}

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
    await page.reload();
    await expect(menu(page, "Kitchen").locator(":checked")).toHaveText("Two pots");
    await expect(menu(page, "Watch").locator(":checked")).toHaveText("My agent");
    await expect(page.locator(".size").first()).toContainText("in 1,500 games");
  });

  await test.step("both can be deleted, and opened again from their files", async () => {
    await pageLink(page, "Train").click();
    page.once("dialog", (dialog) => dialog.accept());
    await button(page, "Delete Two pots").click();
    await expect(page.locator(".shelf li")).toHaveCount(0);
    await upload(page, weights);
    await expect(page.getByRole("alert")).toContainText("open that kitchen’s file first");
    await upload(page, layout);
    await expect(page.locator(".shelf li")).toHaveCount(1);
    await upload(page, weights);
    await expect(page.locator(".shelf li")).toHaveCount(2);
    await page.reload();
    await expect(page.locator(".shelf li b")).toHaveText(["two-pots", "my-agent"]);
  });
});

test("draws the curve while it trains, and saves nothing when cancelled", async ({ page }) => {
  await page.goto("./#page=train&steps=30000000");
  await button(page, "Train").click();
  await expect(page.locator(".training .clock")).toContainText("score");
  await button(page, "Cancel").click();
  await expect(page.locator(".training")).toContainText("Cancelled");
  await expect(page.locator(".shelf li")).toHaveCount(0);
});

test("refuses bad files, and keeps the drawing", async ({ page }) => {
  await page.goto("./#page=train&plan=XPPXX/O..2O/X1..X/XDXSX");
  for (const name of ["notes.layout", "notes.safetensors"]) {
    await upload(page, { name, buffer: Buffer.from("{ not a kitchen }") });
    await expect(page.getByRole("alert")).toContainText(`“${name}” could not be opened`);
  }
  await expect(cell(page, 2, 1)).toHaveAccessibleName(/Pot/);
  await expect(page.locator(".shelf li")).toHaveCount(0);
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
    await expect(page.locator(".shelf")).toContainText("not letting the site store anything");
    await pageLink(page, "Play").tap();
    await menu(page, "Kitchen").selectOption({ label: "My kitchen" });
    await expect(page.locator(".games h2")).toContainText("in My kitchen");
  });
});
