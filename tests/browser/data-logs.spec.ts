// Logs of other kinds on Your data, how their rows are read, and words for actions.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { root } from "../examples.mjs";
import { expectAccessible } from "./accessible.js";
import { drop, open, openFile, sentence, size, table, tank } from "./data-helpers.js";
import { button, chosen, menu, test } from "./watch-helpers.js";

test.use({ reducedMotion: "reduce" });

const files = join(root, "../shared/files");
const remarks = (page: Page) => page.locator(".remarks");
const tab = (page: Page, name: string) => page.locator(".predicates header").getByText(name);

async function type(page: Page, label: string, text: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

test("each kind of log opens, and a library is fetched only for its own", async ({ page }) => {
  test.skip(!existsSync(files), "it needs ../shared");
  const fetched: string[] = [];
  page.on("request", (it) => fetched.push(...(/\/(parquet|npz)-/.exec(it.url())?.slice(1) ?? [])));
  await open(page);
  const expected = JSON.parse(readFileSync(join(files, "expected.json"), "utf8"));
  for (const [name, libraries] of [
    ["02a-subject-trial.txt", []],
    ["05a-sample-batches.json", []],
    ["05b-array-of-records.json", []],
    ["05c-tool-calls.jsonl", []],
    ["06a-arrays.npz", ["npz"]],
    ["06b-steps.parquet", ["npz", "parquet"]],
  ] as const) {
    await drop(page, { [name]: readFileSync(join(files, name)) });
    await expect(chosen(page, "Data")).toHaveText(name);
    await expect(size(page)).toContainText(`${expected[name].episodes} episodes`);
    expect(fetched).toEqual(libraries);
  }
  await drop(page, { "data.hdf5": readFileSync(join(files, "06c-dataset.hdf5")) });
  await expect(page.locator(".notices")).toContainText("Read it in Python, with h5py");
  const pgeon = ["nodes", "edges"].map((part) => `08b-added-edges_${part}.csv`);
  await drop(page, Object.fromEntries(pgeon.map((it) => [it, readFileSync(join(files, it))])));
  await expect(size(page)).toContainText("12 states");
  await expect(page.locator(".notices")).toContainText(/edges/);
});

test("gzip may have several members, and lose its end", async ({ page }) => {
  await open(page);
  const [half, whole] = [tank.indexOf("\n10,"), `${tank}\n`];
  const members = [whole.slice(0, half), whole.slice(half)].map((part) => gzipSync(part));
  await drop(page, { "members.csv.gz": Buffer.concat(members).subarray(0, -4) });
  await expect(size(page)).toContainText("20 episodes");
  await expect(remarks(page)).toContainText("cut off");
});

test("a file without a header is given its roles", async ({ page }) => {
  await open(page);
  const rows = table("", 100, (row) => [row % 2, (row + 1) % 2, Number(row % 10 === 9)]);
  await openFile(page, "numbers.dat", rows);
  await expect(page.getByRole("alert")).toContainText("it has no header");
  await menu(page, "The role of column_1").selectOption("action");
  await menu(page, "The role of column_2").selectOption("terminated");
  await expect(size(page)).toContainText("10 episodes");
});

test("a range, the order of dates and a joint action are chosen, and kept", async ({ page }) => {
  await open(page);
  const dates = ["03/01/2024", "01/02/2024", "01/01/2024"];
  const cells = (row: number) => [Math.floor(row / 3), dates[row % 3], row % 3, row % 2, "go"];
  await openFile(page, "dated.csv", table("episode,step,x,hand,action", 60, cells));
  await expect(page.getByRole("alert")).toContainText("whether the day or the month comes first");
  await menu(page, "Dates").selectOption("day-first");
  await expect(size(page)).toContainText("20 episodes");
  await type(page, "From episode", "5");
  await expect(size(page)).toContainText("15 episodes");
  await menu(page, "The role of hand").selectOption("part");
  await expect(remarks(page)).toContainText('Read "hand" and "action" as one joint action.');
  await type(page, "To episode", "9");
  await expect(size(page)).toContainText("in 5 episodes");
  await page.reload();
  await expect(remarks(page)).toContainText("Read only episodes 5 to 9");
  await page.goBack();
  await expect(size(page)).toContainText("15 episodes");
  await type(page, "From episode", "50");
  await expect(page.locator(".notices")).toContainText("they go from 0 to 19");
  await expect(page.getByLabel("From episode")).toHaveValue("5");
  await expectAccessible(page);
});

test("a warning names the control that answers it", async ({ page }) => {
  await open(page);
  await openFile(page, "late.csv", tank.replace("episode,level,day", "episode,new_obs,next_state"));
  await expect(remarks(page).locator(".warning").first()).toContainText(
    "“A row is seen” under Columns",
  );
  await expect(button(page, "Reset")).toBeHidden();
  await tab(page, "Columns").click();
  await menu(page, "A row is seen").selectOption("before");
  await expect(page.locator(".fidelity > b")).toHaveText("100.0%");
});

test("words for actions are in the answers, the link, the export and the next visit", async ({
  page,
  context,
}) => {
  await open(page);
  await openFile(page, "tank.csv", tank);
  await tab(page, "Actions").click();
  await type(page, "Words for action wait", "<b>rest</b>");
  await expect(sentence(page)).toContainText("<b>rest</b>");
  const downloading = page.waitForEvent("download");
  await button(page, "Export").click();
  const saved = JSON.parse(readFileSync(await (await downloading).path(), "utf8"));
  expect(saved.vocabulary.actions[1]).toEqual({ name: "wait", phrase: "<b>rest</b>" });

  const [linked, later] = [await context.newPage(), await context.newPage()];
  await linked.goto(page.url());
  await expect(sentence(linked)).toContainText("<b>rest</b>");
  await open(later);
  await menu(later, "Data").selectOption({ label: "tank.csv" });
  await expect(sentence(later)).toContainText("<b>rest</b>");

  await page.goBack();
  await expect(sentence(page)).toContainText("choose wait");
  await openFile(page, "tank.json", JSON.stringify(saved));
  await type(page, "Words for action wait", "idle");
  await expect(sentence(page)).toContainText("idle");
  await expectAccessible(page);
});
