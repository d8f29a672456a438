import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, type Locator } from "@playwright/test";
import { init, PolicyGraph } from "policygraph";
import { Game, Kitchen, loadAgent, recordGames } from "policygraph/overcooked";
import { root } from "../examples.mjs";
import { linearModel } from "../package/onnx-writer.mjs";
import { cartpole, drop, expectFidelity, open, size } from "./data-helpers.js";
import { downloadFrom, pageLink, stallWorkers } from "./page-helpers.js";
import { button, menu, sizeOf, test } from "./watch-helpers.js";

const ODD_NAMES = ["<img src=x onerror=alert(1)>", "=1+1", 'a"b,c', "日本語"];

test.beforeAll(() => init());
test.use({ reducedMotion: "reduce" });

const numberAt = async (cut: Locator) => Number(await cut.getAttribute("aria-valuenow"));

async function middleOf(part: Locator) {
  const { x = 0, y = 0, width = 0, height = 0 } = (await part.boundingBox()) ?? {};
  return { x: x + width / 2, y: y + height / 2 };
}

test("answers questions about a dropped file, with no setting changed", async ({ page }) => {
  await open(page);
  await expect(page.locator(".drop-zone")).toContainText("never leave your machine");
  await drop(page, { "cartpole.csv": cartpole });
  const graph = await PolicyGraph.fromTraces(cartpole, { learn: true });
  await expect(page.locator(".sentence")).toHaveText(
    graph.what(graph.neighbourhood({}).state).text,
  );
  await expect(size(page)).toContainText(sizeOf(graph));
  await expectFidelity(page, cartpole, { learn: true });

  await menu(page, "When do you…").selectOption("1");
  await expect(page.locator(".sentence")).toHaveText(graph.when("1").text);
  await button(page, "Whole graph").click();
  await expect(page.getByLabel("Find states")).toBeVisible();
  const { name, buffer } = await downloadFrom(button(page, "Export"));
  expect([name, String(buffer)]).toEqual(["cartpole.json", graph.save()]);

  await pageLink(page, "Train").click();
  await pageLink(page, "Your data").click();
  await expect(page.locator(".sentence")).toHaveText(graph.when("1").text);
});

test("cuts move by mouse, touch and keyboard, and fidelity follows", async ({ page }) => {
  const reading = {
    columns: { state: ["pole_angular_velocity"] },
    cuts: { pole_angular_velocity: [1] },
  };
  const expectCuts = (...cuts: number[]) =>
    expectFidelity(page, cartpole, { ...reading, cuts: { pole_angular_velocity: cuts } });
  await open(page, `reading=${encodeURIComponent(JSON.stringify(reading))}`);
  await expectCuts(1);
  const cut = page.getByRole("slider").first();
  const [start, middle] = [await middleOf(cut), await middleOf(page.locator(".track"))];

  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(middle.x, start.y, { steps: 3 });
  await expect.poll(() => numberAt(cut)).toBeCloseTo(0, 1);
  const dragged = await numberAt(cut);
  await expectCuts(dragged);
  await page.mouse.up();

  await page.keyboard.press("PageUp");
  await expect.poll(() => numberAt(cut)).toBeCloseTo(dragged + 0.1);

  const screen = await page.context().newCDPSession(page);
  await screen.send("Input.dispatchTouchEvent", {
    type: "touchStart",
    touchPoints: [await middleOf(cut)],
  });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [start] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(() => numberAt(cut)).toBeCloseTo(1, 1);

  await page.getByRole("spinbutton").fill("0.25");
  // Whatever draws the page again must leave a half-typed number alone.
  await button(page, "Summary").dispatchEvent("click");
  await expect(button(page, "Summary")).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press("Enter");
  await page.locator(".track svg").click({ position: { x: 150, y: 20 } });
  await expect(page.getByRole("slider")).toHaveCount(2);
  await expectCuts(await numberAt(cut), 0.25);
  await expect(cut).toBeFocused();
  await page.keyboard.press("Delete");
  await expect(page.locator(".sentence")).toContainText("0.25");

  await expect(page).toHaveURL(/%5B0.25%5D/);
  await page.reload();
  await expectCuts(0.25);
});

test("a column's role can be corrected, and a proposal taken", async ({ page }) => {
  const rows = Array.from({ length: 600 }, (_, row) => {
    const light = (row * row) % 7 < 2 ? "red" : "green";
    return `${Math.floor(row / 20)},${row % 2 ? "wet" : "dry"},${light},${light === "red" ? "stop" : "go"}`;
  });
  await open(page);
  await drop(page, { "road.csv": `episode,road,light,pedal\n${rows.join("\n")}` });
  await expect(page.getByRole("alert")).toContainText("No graph can be built yet");
  await menu(page, "The role of pedal").selectOption("The action");
  await expect(page.locator(".fidelity > b")).toHaveText("100.0%");
  await menu(page, "The role of light").selectOption("Not used");
  await expect(size(page)).toContainText("2 states");
  await expect(page.locator(".fidelity .worse")).toBeVisible();
  await page.locator(".proposal", { hasText: "light" }).click();
  await expect(page.locator(".fidelity > b")).toHaveText("100.0%");
  await menu(page, "road").selectOption("road: any");
  await menu(page, "light").selectOption("light: red");
  await expect(page.locator(".sentence")).toContainText("When light is red, I will choose stop");
});

test("one agent can be picked from several", async ({ page }) => {
  await open(page, "data=tictactoe");
  await menu(page, "Agent").selectOption("player_2");
  const file = readFileSync(join(root, "data/traces/tictactoe_aec.csv"));
  await expect(size(page)).toContainText(
    sizeOf(await PolicyGraph.fromTraces(file, { agent: "player_2" })),
  );
});

test("odd names stay text, and come back from the exports", async ({ page }) => {
  const cell = (name: string) => `"${name.replaceAll('"', '""')}"`;
  const rows = ODD_NAMES.map(
    (name, row) => `0,${[...ODD_NAMES.toSpliced(row, 1, "x"), name].map(cell)}`,
  );
  const csv = `episode,${ODD_NAMES.map(cell)},action\n${rows.join("\n")}`;
  const title = `${ODD_NAMES[0]}.csv`;
  const expectNames = async () => {
    await expect(page.locator(".column-head h3")).toContainText(ODD_NAMES);
    for (const name of ODD_NAMES)
      await expect(page.locator(".evidence")).toContainText(`choose ${name}`);
    await expect(page.locator("data-page img")).toHaveCount(0);
  };
  await open(page);
  await drop(page, { [title]: csv });
  await expect(menu(page, "Data")).toContainText(title);
  await expectNames();
  await button(page, "Columns").click();
  for (const name of ODD_NAMES)
    await expect(menu(page, `The role of ${name}`)).toHaveValue("state");

  const { buffer } = await downloadFrom(button(page, "Export"));
  await drop(page, { "again.json": buffer });
  await expect(page.getByText("chosen when it was made")).toBeVisible();
  await expectNames();
});

test("pgeon's files open together, and a bad file changes nothing", async ({ page }) => {
  const graph = await PolicyGraph.fromTraces(cartpole);
  const { nodes, edges } = graph.export("pgeon");
  await open(page, "data=taxi&reading={%22agent%22:[]}");
  await expect(page.getByRole("alert")).toContainText("The guesses are shown");
  const before = await size(page).innerText();
  for (const [files, message] of [
    [{ "nodes.csv": nodes }, "open its nodes and its edges together"],
    [{ "photo.png": Uint8Array.of(137, 80, 78, 71, 0, 0, 0, 1) }, "is not a table of steps"],
    [{ "a.csv": cartpole, "b.csv": cartpole, "c.csv": cartpole }, "expected one file"],
  ] as const) {
    await drop(page, files);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(size(page)).toHaveText(before);
  }
  await drop(page, { "b.csv": edges, "a.csv": nodes });
  await expect(size(page)).toContainText(`${graph.stats.nodes} states`);
  await menu(page, "Export as").selectOption("graphml");
  const { buffer } = await downloadFrom(button(page, "Export"));
  expect(String(buffer)).toBe((await PolicyGraph.fromPgeon({ nodes, edges })).export("graphml"));
});

test("a layout, a model and a game go to Watch", async ({ page }) => {
  const chosen = (name: string) => menu(page, name).locator("option:checked");
  const dropOnData = async (files: Parameters<typeof drop>[1]) => {
    await open(page);
    await drop(page, files);
  };
  const layout = readFileSync(join(root, "tests/fixtures/kitchens/galley.layout"), "utf8");
  await dropOnData({ "galley.layout": layout });
  await expect(chosen("Environment")).toHaveText("galley");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await dropOnData({ "idler.onnx": linearModel({ shape: ["n", 62], weight: () => 0 }) });
  await button(page, "Coordination ring").click();
  await expect(chosen("Watch")).toHaveText("idler");
  await expect(chosen("Environment")).toHaveText("Coordination ring");

  const env = new Kitchen("cramped_room", { horizon: 60, oldDynamics: false });
  const cook = await loadAgent("scripted", env);
  const games = await recordGames({ env, agents: [cook, cook], seed: 1, workers: 0 });
  await dropOnData({ "lunch.json": games[0]?.save() ?? "" });
  const graph = await PolicyGraph.fromGames(games, {
    discretizer: env.predicates("D11"),
    player: 0,
  });
  await expect(chosen("Environment")).toHaveText("lunch");
  await expect(page).toHaveURL(/game=1/);
  await page.reload();
  await expect(size(page)).toContainText(sizeOf(graph));
});

test("asks for the kitchen and the cooking rule that a recording does not tell", async ({
  page,
}) => {
  const whole = JSON.parse(readFileSync(join(root, "tests/fixtures/trajectories.json"), "utf8"));
  // No soup starts cooking this early.
  const opening = (episodes: unknown[][]) => episodes.map((steps) => steps.slice(0, 4));
  const file = JSON.stringify({
    mdp_params: [{ layout_name: "attic" }],
    ep_states: opening(whole.ep_states),
    ep_actions: opening(whole.ep_actions),
    ep_rewards: opening(whole.ep_rewards),
  });
  const question = page.locator(".intake");
  await open(page);
  const before = await size(page).innerText();
  await drop(page, { "attic.json": file });
  await expect(question).toContainText("In which kitchen were they played?");
  await question.getByRole("button", { name: "Cancel" }).click();
  await expect(question).toHaveCount(0);
  await expect(size(page)).toHaveText(before);

  await drop(page, { "attic.json": file });
  await button(page, "Cramped room").click();
  await expect(page.locator(".kitchen .clock")).toContainText("of 4");
  await expect(menu(page, "Environment").locator(":checked")).toHaveText("attic");

  for (const [answer, oldDynamics] of [
    ["By itself, once full", true],
    ["When a cook starts it", false],
  ] as const) {
    const withPlan = JSON.stringify({ ...JSON.parse(file), mdp_params: whole.mdp_params });
    await open(page);
    await drop(page, { [`${oldDynamics}.json`]: withPlan });
    await expect(question).toContainText("when does a pot begin to cook?");
    await button(page, answer).press("Enter");
    await expect(page.locator(".kitchen .clock")).toContainText("of 4");
    // The rule shows in any game that is then played there.
    const kitchen = await menu(page, "Environment").inputValue();
    await page.goto(`./#page=play&kitchen=${kitchen}&partner=random&episodes=1&pace=turns&steps=1`);
    await button(page, "Go up").click();
    const { buffer } = await downloadFrom(button(page, "Download Game 1"));
    expect(Game.load(String(buffer)).kitchen().oldDynamics).toBe(oldDynamics);
  }
});

test("counts a long file in a worker, and ends it on leaving", async ({ page }) => {
  const rows = Array.from({ length: 60_000 }, (_, row) => {
    const level = (row * 7919) % 1000;
    return `${Math.floor(row / 50)},${level / 100},${level < 300 ? "fill" : "wait"}`;
  });
  // Several members and padding, which a browser's own gzip refuses.
  const members = ["episode,level,action\n", rows.join("\n")].map((text) => gzipSync(text));
  await stallWorkers(page, "body.slow");
  await open(page);
  await drop(page, { "tank.csv.gz": Buffer.concat([...members, Buffer.alloc(512)]) });
  await expect(size(page)).toContainText("from 60,000 decisions in 1,200 episodes");
  await expect(page.locator(".remarks")).toContainText("of the first 50,000 rows");

  await page.evaluate(() => document.body.classList.add("slow"));
  await button(page, "Add a cut to level").click();
  await expect(page.locator(".recount")).toContainText("Counting the rows…");
  await expect.poll(() => page.workers().length).toBe(1);
  await pageLink(page, "Train").click();
  await expect.poll(() => page.workers().length).toBe(0);
});
