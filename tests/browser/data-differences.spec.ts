import { expect, type Page } from "@playwright/test";
import { Episodes, init, PolicyGraph } from "policygraph";
import { expectAccessible } from "./accessible.js";
import { drop, link, open, openFile, size, table, transferOf } from "./data-helpers.js";
import { expectAnswer, findings, summary } from "./differences-helpers.js";
import { button, chosen, menu, test } from "./watch-helpers.js";

/** Episodes of 20 steps, in which a tank is filled below a level that may depend on the episode. */
function tankLog(episodes: number, fillsBelow: (episode: number) => number, action = "action") {
  return table(`episode,level,day,reward,${action}`, 20 * episodes, (row) => {
    const [episode, level] = [Math.floor(row / 20), ((row * 37) % 101) / 10];
    const fills = level < fillsBelow(episode);
    return [episode, level, row % 3 ? "work" : "rest", fills ? -1 : 0, fills ? "fill" : "wait"];
  });
}

const [thrifty, eager] = [tankLog(30, () => 3), tankLog(30, () => 6)];
const card = (page: Page) => page.locator(".two-logs");

test.beforeAll(() => init());

async function dropOnMenu(page: Page, files: Record<string, string>): Promise<void> {
  const dataTransfer = await transferOf(page, files);
  await menu(page, "Compare with").dispatchEvent("drop", { dataTransfer });
}

test("two dropped logs show their difference, until one is removed", async ({ page, context }) => {
  const [first, second] = [await Episodes.fromTraces(thrifty), await Episodes.fromTraces(eager)];
  const answer = await first.differences(second, { names: ["thrifty", "eager"] });
  await open(page);
  await drop(page, { "thrifty.csv": thrifty, "eager.csv": eager });
  await expectAnswer(page, answer);
  await expect(findings(page).first()).toContainText(/^\s*When level is .* eager to .*fill/);
  await expect(findings(page).first()).toBeInViewport();
  await expect(size(page)).toContainText("in 30 episodes");

  await page.reload();
  await expectAnswer(page, answer);
  await button(page, "Stop comparing").click();
  await expect(card(page)).toHaveCount(0);
  await expect(menu(page, "Compare with")).toBeFocused();
  await page.goBack();
  await expectAnswer(page, answer);
  await expectAccessible(page);

  const tab = await context.newPage();
  await open(tab);
  await menu(tab, "Data").selectOption({ label: "eager.csv" });
  tab.once("dialog", (dialog) => dialog.accept());
  await button(tab, "Remove eager.csv").click();
  await expect(card(page)).toContainText("The second log is not in this browser");
  await expect(size(page)).toContainText("in 30 episodes");
  const copy = { name: "eager.csv", mimeType: "text/csv", buffer: Buffer.from(eager) };
  await page.getByLabel("Open a second log").setInputFiles(copy);
  await expectAnswer(page, answer);

  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Remove thrifty.csv").click();
  await expect(chosen(page, "Compare with")).toHaveText("Nothing");
  await expect(menu(page, "Data")).toContainText("eager.csv");
});

test("sets the start of a training log beside its end", async ({ page }) => {
  const log = tankLog(45, (episode) => 1 + episode / 6);
  const all = await Episodes.fromTraces(log);
  const [early, late] = [
    all.filter(({ index }) => index < 15),
    all.filter(({ index }) => index >= 30),
  ];
  const answer = await early.differences(late, { names: ["the first third", "the last third"] });
  await open(page, "data=taxi&other=early-late");
  await expect(summary(page)).toContainText("Nothing stands out");
  await openFile(page, "training.csv", log);
  await expect(card(page)).toHaveCount(0);
  await menu(page, "Compare with").selectOption("early-late");
  await expectAnswer(page, answer);
  const { id } = late.list()[answer.acts[0]?.examples[1].index ?? -1] ?? {};
  await expect(card(page).locator(".clip-title").last()).toHaveText(`the last third episode ${id}`);
});

test("a correction to the first log holds for a second that is dropped on the menu", async ({
  page,
}) => {
  const [first, second] = [tankLog(30, () => 3, "valve"), tankLog(30, () => 6, "valve")];
  await open(page);
  await openFile(page, "thrifty.csv", first);
  await dropOnMenu(page, { "eager.csv": second });
  await expect(card(page)).toContainText("once the log has a graph");
  await expect(chosen(page, "Data")).toHaveText("thrifty.csv");
  const corrected = { reading: { columns: { action: "valve" } }, actions: { fill: "top it up" } };
  await page.goto(`${page.url()}&${link(corrected)}`);
  await expect(findings(page).first()).toContainText("eager to top it up");
  await expect(card(page).locator(".moment").last()).toContainText("top it up");
});

test("says why two files cannot be compared", async ({ page }) => {
  await open(page, "data=taxi&other=pursuit");
  await expect(card(page)).toContainText("no column in common: one has taxi_row");
  for (const [name, content, message] of [
    ["valve.csv", tankLog(30, () => 3, "valve"), /“valve.csv” could not be read: .*under Columns/],
    ["graph.json", (await PolicyGraph.fromTraces(eager)).save(), /“graph.json” is a saved graph/],
  ] as const) {
    await dropOnMenu(page, { [name]: content });
    await expect(card(page)).toContainText(message);
  }
  await drop(page, {
    "thrifty.csv": thrifty,
    "torn.jsonl": '{"x":1,"action":0}\n{"x":\n{"x":2,"action":1}\n',
  });
  await expect(page.getByRole("alert")).toContainText(
    /in “torn.jsonl”, line 2.*Nothing was changed/,
  );
  await expect(menu(page, "Data")).not.toContainText("thrifty.csv");
  await drop(page, { "thrifty.csv": thrifty, "copy.csv": thrifty });
  await expect(card(page)).toContainText("The second log is the same as the first");
  await drop(page, { "one.csv": tankLog(1, () => 3), "eager.csv": eager });
  await expect(card(page)).toContainText("“one.csv” is not divided into episodes");
});
