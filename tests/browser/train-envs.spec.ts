// Train in CartPole, MountainCar and LunarLander.

import { expect, type Page } from "@playwright/test";
import { init, play } from "policygraph";
import { type EnvId, makeEnv, train } from "policygraph/envs";
import { expectAccessible } from "./accessible.js";
import { pickFiles } from "./data-helpers.js";
import { LANDER, whole } from "./env-helpers.js";
import { downloadFrom, pageLink, upload } from "./page-helpers.js";
import { answerPrompt, cell, holdWorkers, reloadOnceStored, titles } from "./train-helpers.js";
import { button, chosen, collectFaults, menu, test } from "./watch-helpers.js";

const verdict = (page: Page) => page.locator(".trained-agent .sentence");

async function trained(id: EnvId, steps?: number) {
  const env = await makeEnv(id);
  const agent = await train({ env, seed: 1, steps });
  const { mean } = await play({ env, agents: [agent], episodes: 100, seed: 1 });
  return { env, bytes: Buffer.from(agent.save()), mean };
}

test.beforeAll(() => init());
test.use({ reducedMotion: "reduce" });

test("trains CartPole as the package does, keeps the agent, and opens it in Watch", async ({
  page,
}) => {
  const { env, bytes, mean } = await trained("CartPole-v1");
  await page.goto("./#page=train");
  await button(page, "CartPole").click();
  await expect(menu(page, "Steps of practice")).toHaveValue(String(env.trainingSteps));
  for (const { title } of env.features) await expect(page.locator(".task")).toContainText(title);
  await expect(page.locator(".task")).toContainText("push left or push right");
  await expect(page.getByRole("grid")).toHaveCount(0);

  await button(page, "Train").click();
  await expect(verdict(page)).toHaveText(
    `Your agent scores ${whole(mean)}, above the 475 that counts as solved.`,
  );
  expect((await downloadFrom(button(page, "Download My cart"))).buffer).toEqual(bytes);
  const text = await page.locator(".masthead, .train-cards, .faq").allInnerTexts();
  expect(text.join().replace("Kitchen", "")).not.toMatch(/\b(cook|kitchen|soup|game)/i);
  await expectAccessible(page);

  await button(page, "Rename My cart").click();
  await page.getByLabel("New name for My cart").fill("Acrobat");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Watch and ask it" }).click();
  await reloadOnceStored(page, ["Acrobat"]);
  await expect(chosen(page, "Watch")).toHaveText("Acrobat");
  await expect(chosen(page, "Environment")).toHaveText("CartPole");
  await expect(page.locator(".ask .note")).toContainText("the agent 500");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a short run has negative scores, falls short, and stays with its environment", async ({
  page,
}) => {
  const { mean } = await trained(LANDER, 20_000);
  await page.goto(`./#page=train&kitchen=${LANDER}&steps=20000`);
  await button(page, "Train").click();
  await expect(verdict(page)).toHaveText(
    `Your agent scores ${whole(mean)}, short of the 200 that counts as solved.`,
  );
  await expect(page.locator(".training td").first()).toHaveText(/^-\d+$/);

  await button(page, "MountainCar").click();
  await expect(chosen(page, "Steps of practice")).toHaveText("500,000");
  await expect(verdict(page)).toHaveCount(0);
  await expect(page.locator(".training td")).toHaveCount(0);
  await page.goBack();
  await expect(chosen(page, "Steps of practice")).toHaveText("20,000");
  await expect(verdict(page)).toContainText("short of the 200");
});

test("a run can be cancelled from another environment, and a drawing outlasts the visit", async ({
  page,
}) => {
  await holdWorkers(page);
  await page.goto("./#page=train");
  await cell(page, 1, 1).click();
  await expect(page).toHaveURL(/plan=PXPXX/);
  await button(page, "LunarLander").click();
  await expect(page).toHaveURL(/#page=train&kitchen=LunarLander-v3&seed=1$/);
  await button(page, "Train").click();
  await button(page, "Kitchen").click();
  await expect(page).toHaveURL(/plan=PXPXX.*steps=3000000/);
  await expect(page.getByText("Practising in LunarLander")).toBeVisible();
  await button(page, "Cancel").click();
  await expect(button(page, "Train")).toBeVisible();
  await expect(titles(page)).toHaveCount(0);
});

test("an agent’s file finds its environment, and another tab can delete it while it is watched", async ({
  page,
  context,
}) => {
  const { bytes } = await trained("MountainCar-v0", 2000);
  await pickFiles(page, { "van.safetensors": bytes });
  await expect(chosen(page, "Environment")).toHaveText("MountainCar");
  await expect(chosen(page, "Watch")).toHaveText("van");

  const tab = await context.newPage();
  const faults = collectFaults(tab);
  await tab.goto("./#page=train");
  await expect(tab.locator(".saved-items li")).toContainText("an agent for MountainCar");
  await upload(tab, { name: "cut.safetensors", buffer: bytes.subarray(0, 4000) });
  await expect(tab.getByRole("alert")).toContainText("the agent is damaged or cut short");
  await upload(tab, { name: "again.safetensors", buffer: bytes });
  await expect(tab.getByRole("alert")).toContainText("is here already, as “van”");
  await answerPrompt(button(tab, "Delete van"), "accept");
  await expect(titles(tab)).toHaveCount(0);

  await expect(chosen(page, "Watch")).toHaveText("van (deleted)");
  await expect(page.locator(".ask .size")).toContainText("in 200 episodes");
  await reloadOnceStored(page, []);
  await expect(page.getByRole("alert")).toContainText("it has been deleted");
  await expect(chosen(page, "Watch")).toHaveText("Self-taught (PPO)");

  await upload(tab, { name: "back.safetensors", buffer: bytes });
  await pageLink(page, "Train").click();
  await expect(titles(page)).toHaveText(["back"]);
  expect(faults).toEqual([]);
});
