// Your data speaks of its own controls, and each remedy that it names works.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { test as base, expect } from "@playwright/test";
import { root } from "../examples.mjs";
import { drop, link, moveCut, open, openFile, size, table } from "./data-helpers.js";
import { button, chosen, menu, test } from "./watch-helpers.js";

test.use({ reducedMotion: "reduce" });

test("a problem with the columns names the control that mends it", async ({ page }) => {
  const role = (column: string, title: string) => () =>
    menu(page, `The role of ${column}`).selectOption(title);
  const wide = Array.from({ length: 257 }, (_, column) => `c${column}`);
  const problems: [file: string, message: string, remedy: () => Promise<unknown>][] = [
    [
      "light,pedal\nred,stop",
      "no column is named like an action; under Columns, set one to “The action”",
      role("pedal", "The action"),
    ],
    [
      "reward,action\n1,stop",
      "no column is a predicate; under Columns, set at least one to “A predicate”",
      role("reward", "A predicate"),
    ],
    [
      `${wide},action\n${wide},stop`,
      "257 columns are predicates, and the limit is 256; under Columns, set some to “Not used”",
      role("c0", "Not used"),
    ],
    [
      // The file's own text looks like an option, and must stay as it is.
      'light,done,action\nred,"x, unless columns.state is null",stop',
      'line 2, column "done": found "x, unless columns.state is null"; expected true or false, or set the column to “Not used” under Columns',
      role("done", "Not used"),
    ],
    [
      "episode,step,car,light,action\n0,0,a,red,stop\n0,0,b,red,go",
      "line 3: line 2 has step 0 of this episode too; expected each step once, or under Columns set one that tells them apart to “The episode”, “The agent” or “The run”",
      role("car", "The agent"),
    ],
    [
      "speed,action\n0.5,go\n1.5,go\nfast,stop",
      'line 4, column "speed": found "fast"; expected a number, or untick the column’s Bins under Columns if it holds categories',
      () => page.getByLabel("Cut speed into bins").uncheck(),
    ],
    [
      table("plate,light,action", 100, (row) => [`p${row}`, "red", "stop"]),
      'column "plate": it has 100 different values in 100 rows, past the limit of 95%; under Columns, set it to “Not used” if it is an id, or tick its Bins if it is a measure',
      role("plate", "Not used"),
    ],
  ];
  await open(page);
  for (const [index, [file, message, remedy]] of problems.entries()) {
    await openFile(page, `${index}.csv`, file);
    await expect(page.getByRole("alert")).toHaveText(`No graph can be built yet: ${message}.`);
    await remedy();
    await expect(size(page)).toContainText("decision");
  }
});

test("a link’s corrections that do not fit are refused in the page’s terms", async ({ page }) => {
  for (const [reading, message] of [
    [{ columns: { state: ["fuel"] } }, 'do not suit this data: it has no column "fuel".'],
    [{ cuts: { taxi_row: "2" } }, "do not suit this data: they are not as this page writes them."],
    [{ agent: "bob" }, "no column holds the agent; under Columns, set one to “The agent”."],
  ] as const) {
    await page.goto(`./#page=data&${link({ data: "taxi", reading })}`);
    await expect(page.getByRole("alert")).toContainText(message);
  }
  await page.goto(`./#page=data&${link({ data: "tictactoe", reading: { agent: "bob" } })}`);
  await expect(page.getByRole("alert")).toContainText('no row has the agent "bob"; choose another');
  await menu(page, "Agent").selectOption("All, pooled");
  await expect(size(page)).toContainText("200 episodes");
});

test("asks what the comma in 1,250 means, and keeps the answer", async ({ page }) => {
  const file = 'flow,action\n"1,250",open\n"1,250",open\n"2,750",shut';
  await open(page);
  for (const [answer, value] of [
    [/^Decimals/, /^flow: below (1\.\d+|2(\.\d+)?)$/],
    [/^Thousands/, "flow: 1250"],
  ] as const) {
    await drop(page, { "valve.csv": file });
    await expect(page.locator(".intake")).toContainText('line 2, column "flow": found "1,250"');
    await button(page, answer).click();
    await expect(chosen(page, "flow")).toHaveText(value);
  }
  await page.reload();
  await expect(chosen(page, "flow")).toHaveText("flow: 1250");
});

test("a damaged file is described without the parser’s words", async ({ page }) => {
  const start = '{"format":"policygraph/graph","version":1,\n';
  const graph = readFileSync(join(root, "tests/fixtures/graph-v1.json"), "utf8");
  const saved = "expected the file as it was saved";
  await open(page);
  for (const [name, content, message] of [
    ["a.json", `${start}"nodes":[`, "it stops short at line 2; expected the whole file"],
    ["b.json", `${start}"episodes":"9"}`, `it is damaged at line 2, character 14; ${saved}`],
    ["c.json", `${start}"episodes":9}`, `"vocabulary" is missing at line 2; ${saved}`],
    [
      "d.json",
      graph.replace(/"version": ?1/, '"version":9'),
      "it was saved by a newer policygraph, as version 9, and this site reads up to version 2",
    ],
    [
      "e.jsonl",
      '{"x":1,"action":0}\n{"x":1,"act\n{"x":1,"action":0}\n',
      "line 2 is damaged at character 11; expected a whole JSON object on each line",
    ],
    [
      "f.csv.gz",
      gzipSync(table("x,action", 99, (row) => [row, 1])).fill(7, 40, 50),
      "the gzip file is damaged or cut short",
    ],
  ] as const) {
    await drop(page, { [name]: content });
    await expect(page.getByRole("alert").locator("p")).toHaveText(
      `“${name}” could not be opened: ${message}. Nothing was changed.`,
    );
  }
});

// The browser logs each failed request, which the usual `test` would take for a fault.
base("a sample that cannot be downloaded says so, and can be tried again", async ({ page }) => {
  await page.route(/taxi.*\.csv/, (route) => route.abort(), { times: 1 });
  await page.goto("./#page=data&data=taxi");
  await expect(page.locator(".page-status")).toContainText(
    "the sample could not be downloaded; check your connection, and try again",
  );
  await button(page, "Try again").click();
  await expect(size(page)).toContainText("200 episodes");

  await page.route(/policygraph-import.*\.wasm/, (route) => route.abort());
  await page.reload();
  await expect(page.locator(".page-status")).toContainText(
    "part of this site could not be downloaded",
  );
  await drop(page, { "road.csv": "light,action\nred,stop" });
  await expect(page.getByRole("alert")).toContainText(
    "part of this site could not be downloaded; check your connection, and reload the page",
  );
});

test("says which columns were left out, before and after a change", async ({ page }) => {
  const noise = ["a1", "a2", "a3", "a4", "a5", "a6"];
  const file = table(`episode,timestamp,level,${noise},action`, 1000, (row) => {
    const level = (row * 37) % 100;
    const others = noise.map((_, column) => Math.sin(row * row * (column + 1.7)).toFixed(3));
    return [Math.floor(row / 50), row, level / 10, ...others, level < 30 ? "fill" : "wait"];
  });
  const remarks = page.locator(".remarks p:not(.warning)");
  const bookkeeping = 'Left out "timestamp": bookkeeping, by the name.';
  await open(page);
  await openFile(page, "tank.csv", file);
  await expect(size(page)).toContainText("1,000 decisions");
  await expect(remarks).toHaveText([
    bookkeeping,
    'Left out "a4", "a5" and "a6": no cut helps to predict the action.',
  ]);
  await expect(remarks.last()).toBeInViewport();
  await moveCut(page, "level", 4);
  await expect(remarks).toHaveText([
    bookkeeping,
    'Left out "a4", "a5", "a6": “Not used” under Columns.',
  ]);
});
