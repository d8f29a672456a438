// The question on Your data stays the same one through changes, links and Back.

import { expect, type Page } from "@playwright/test";
import { init, PolicyGraph } from "policygraph";
import {
  cartpole,
  link,
  moveCut,
  open,
  openFile,
  sentence,
  size,
  table,
  tank,
} from "./data-helpers.js";
import { button, chosen, menu, test } from "./watch-helpers.js";

test.beforeAll(() => init());
test.use({ reducedMotion: "reduce" });

const differences = (page: Page) => page.locator(".differences");
const picture = (page: Page) => page.locator(".graph canvas");

test("with a menu at “any”, Here draws the states that the answer pools", async ({ page }) => {
  // The busiest road always goes, and the two others stop: 60% stop in all.
  const roads = ["dry", "dry", "dry", "dry", "wet", "wet", "wet", "icy", "icy", "icy"];
  const file = table("episode,road,light,action", 200, (row) => {
    const road = roads[row % 10];
    return [Math.floor(row / 20), road, "amber", road === "dry" ? "go" : "stop"];
  });
  await open(page);
  await openFile(page, "road.csv", file);
  await expect(chosen(page, "road")).toHaveText("road: dry");
  await menu(page, "road").selectOption("road: any");
  await expect(sentence(page)).toContainText("choose stop (60%");
  await expect(picture(page)).toContainText("choose go, then still the case (40%)");
  await expect(picture(page)).toContainText("choose stop, then still the case (55%)");
  await expect(picture(page)).toContainText("choose stop, then the record ends (5%)");
});

test("a change of predicates keeps the situation, and says what it could not keep", async ({
  page,
}) => {
  await open(page);
  await openFile(page, "tank.csv", tank);
  await expect(chosen(page, "level")).toHaveText("level: 3 or more");
  const day = await chosen(page, "day").innerText();

  // The busiest state is then "below 6", but most of the rows asked about are above 6.
  await moveCut(page, "level", 6);
  await expect(chosen(page, "level")).toHaveText("level: 6 or more");
  await expect(chosen(page, "day")).toHaveText(day);
  await expect(differences(page)).toHaveText(
    "The question was about level “3 or more”; the nearest with these cuts is “6 or more”.",
  );
  await moveCut(page, "level", 9);
  await expect(chosen(page, "level")).toHaveText("level: below 9");
  await moveCut(page, "level", 3);
  await expect(chosen(page, "level")).toHaveText("level: 3 or more");
  await expect(differences(page)).toBeEmpty();

  await button(page, "Columns").click();
  await page.getByLabel("Cut level into bins").uncheck();
  await expect(chosen(page, "level")).toHaveText("level: any");
  await expect(differences(page)).toContainText("which this graph lacks, so any value counts");
  await menu(page, "level").selectOption("level: 8.5");
  await expect(differences(page)).toBeEmpty();
  await button(page, "Reset").click();
  await expect(chosen(page, "level")).toHaveText("level: 3 or more");
  await menu(page, "The role of day").selectOption("Not used");
  await expect(differences(page)).toContainText(/day “\w+”, which this graph does not see/);
  await menu(page, "When do you…").selectOption("fill");
  await menu(page, "The role of day").selectOption("The action");
  await expect(differences(page)).toContainText("the action “fill”, which this graph lacks");
});

test("a link holds the cuts and a clicked state, and Back undoes each", async ({ page }) => {
  const reading = { columns: { state: ["pole_angle"] }, cuts: { pole_angle: [0] } };
  const expectAnswer = async (on: Page, cut: number, bin: string) => {
    const cuts = { pole_angle: [cut] };
    const graph = await PolicyGraph.fromTraces(cartpole, { ...reading, cuts });
    // The sample has its own words for the actions.
    const { text } = graph.what({ pole_angle: bin });
    await expect(sentence(on)).toHaveText(
      text.replace("choose action 0", "push left").replace("choose action 1", "push right"),
    );
  };
  await open(page, link({ reading, state: { pole_angle: "0 or more" }, view: "summary" }));
  await picture(page)
    .locator("button", { hasText: /^pole angle: below 0/ })
    .press("Enter");
  await expectAnswer(page, 0, "below 0");
  await button(page, "Here").click();
  await moveCut(page, "pole angle", 0.01);
  await expectAnswer(page, 0.01, "below 0.01");

  await expect(page).toHaveURL(/0\.01/);
  const reader = await page.context().newPage();
  await reader.goto(page.url());
  await expectAnswer(reader, 0.01, "below 0.01");

  await page.goBack();
  await expectAnswer(page, 0, "below 0");
  await page.goBack();
  await expect(button(page, "Summary")).toHaveAttribute("aria-pressed", "true");
  await page.goBack();
  await expectAnswer(page, 0, "0 or more");
});

test("during a slow change the figures look stale, and Cancel takes it back", async ({ page }) => {
  // A change is tried in slices, each after a timer without a delay. Holding those stalls it.
  await page.addInitScript(() => {
    const start = window.setTimeout;
    const held = (work: () => void, delay?: number): number =>
      start(() => (!delay && document.querySelector("body.slow") ? held(work) : work()), delay);
    Object.assign(window, { setTimeout: held });
  });
  const slow = (isSlow: boolean) =>
    page.evaluate((isSlow) => document.body.classList.toggle("slow", isSlow), isSlow);
  const opacity = (value: string) =>
    Promise.all(
      [page.locator(".held-out"), picture(page), sentence(page)].map((part) =>
        expect(part).toHaveCSS("opacity", value),
      ),
    );
  await open(page);
  await openFile(page, "tank.csv", tank);
  await button(page, "Columns").click();
  await expect(page.locator(".proposal").first()).toBeEnabled();

  await slow(true);
  await menu(page, "The role of day").selectOption("Not used");
  await expect(page.locator(".work-status")).toContainText("Trying the change…");
  await expect(chosen(page, "The role of day")).toHaveText("Not used");
  await expect(page.locator(".ask .note")).toHaveText(/from before your last change/);
  await expect(button(page, "Export")).toBeDisabled();
  await opacity("0.35");

  await button(page, "Cancel").click();
  await slow(false);
  await expect(chosen(page, "The role of day")).toHaveText("A predicate");
  await expect(size(page)).toContainText("4 states");
  await opacity("1");

  await menu(page, "The role of day").selectOption("Not used");
  await expect(size(page)).toContainText("2 states");
});

test("columns named like a kitchen’s predicates are treated as any others", async ({ page }) => {
  const rows = (header: string) =>
    table(`episode,${header},action`, 400, (row) => [
      Math.floor(row / 20),
      ...[2, 3, 5, 7].map((period) => (row % period ? "Stay" : "None")),
      row % 3 ? "go" : "stop",
    ]);
  const shownFor = async (header: string) => {
    await openFile(page, `${header}.csv`, rows(header));
    await expect(size(page)).toContainText("400 decisions");
    await button(page, "Summary").click();
    await expect(page.locator(".picker button")).toHaveText([/^x p.s$/, "fuel"]);
    await button(page, "Here").click();
    await expect(picture(page)).toContainText("choose go, then");
    return String(await picture(page).textContent());
  };
  await open(page);
  const plain = await shownFor("x_pas,fuel,gear,hold");
  const kitchenLike = await shownFor("x_pos,fuel,gear,held");
  expect(kitchenLike).toBe(plain.replaceAll("x pas", "x pos").replaceAll("hold", "held"));
});
