import { expect } from "@playwright/test";
import { evaluate } from "policygraph";
import { recordGames } from "policygraph/overcooked";
import { SMALL_TRIAL, smallTrial, stallWorkers, wholePercent } from "./page-helpers.js";
import { button, itemAt, menu, test } from "./watch-helpers.js";

test("shows the three games of one seed, and where the stand-ins disagree", async ({ page }) => {
  const { run, agent, graph } = await smallTrial("cramped_room", "D11");
  const { discretizer } = run;
  await page.goto(`./#page=compare&${SMALL_TRIAL}&step=300`);

  for (const role of ["original", "greedy", "stochastic"] as const) {
    const cook = role === "original" ? agent : graph.surrogate({ strategy: role, discretizer });
    const frames = itemAt(
      await recordGames({ ...run, agents: [cook, agent], seed: 5 }),
      0,
    ).replay();
    const card = page.locator(`.take.${role}`);
    await page.getByRole("slider").fill("300");
    await expect(card.locator(".score")).toHaveText(`score ${itemAt(frames, 300).score}`);
    const place = graph.neighbourhood(discretizer.describe(itemAt(frames, 300).state));
    await expect(card.locator(".place")).toContainText(place.decisions.toLocaleString("en"));
    if (role === "original") continue;

    const disagreements = frames.flatMap(({ state, actions }, step) =>
      actions && itemAt(agent.probabilities(state), itemAt(actions, 0)) < 0.1 ? step : [],
    );
    await expect(page.locator(`.strip.${role}`)).toContainText(`at ${disagreements.length} of 400`);
    await page.getByRole("slider").fill("400");
    await button(page, `Next ${role} disagreement`).click();
    await expect(page.locator(".clock")).toHaveText(`step ${itemAt(disagreements, 0)}`);
    await expect(card.locator(".verdict")).toContainText("Disagrees");
  }
});

test("plays by itself, and reports the package's fidelity for each choice", async ({ page }) => {
  const { run, graph, greedy, stochastic } = await smallTrial("forced_coordination", "D14");
  await page.goto(`./#page=compare&${SMALL_TRIAL}`);
  await expect(page.locator(".clock")).toHaveText(/step [1-9]/);
  await menu(page, "Kitchen").selectOption("forced_coordination");
  await menu(page, "What the graph can see").selectOption("D14");

  const figures = (row: string) => page.getByRole("row", { name: row }).locator("b");
  await expect(figures("Average score")).toHaveText(
    [greedy.original, greedy.surrogate, stochastic.surrogate].map(
      ({ mean }) => `${Math.round(mean)}`,
    ),
  );
  await expect(figures("Score kept")).toHaveText(
    [greedy, stochastic].map((it) => wholePercent(it.transferredLearning)),
  );
  await expect(page).toHaveURL(/page=compare&kitchen=forced_coordination&predicates=D14/);

  const trial = { ...run, graph, strategy: "stochastic", episodes: 10, seed: 6 } as const;
  const scores = [stochastic.surrogate.mean];
  for (const fallback of ["uniform", "coarser"] as const) {
    const { mean } = (await evaluate({ ...trial, fallback })).surrogate;
    await menu(page, "Off the graph, go by").selectOption(fallback);
    await expect(page).toHaveURL(new RegExp(`fallback=${fallback}`));
    await expect(figures("Average score").last()).toHaveText(`${Math.round(mean)}`);
    scores.push(mean);
  }
  expect(new Set(scores).size).toBeGreaterThan(1);
});

test("cancels the fit, and starts it again", async ({ page }) => {
  const release = await stallWorkers(page, "body");
  await page.goto("./#page=compare&trials=2");
  await button(page, "Cancel").click();
  await expect(page.getByText("Cancelled.")).toBeVisible();
  await button(page, "Build the graph").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await release();
  await menu(page, "Games watched").selectOption("10");
  await expect(page.locator(".report")).toContainText("from 10 other games");
});
