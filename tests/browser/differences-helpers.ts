import { expect, type Page } from "@playwright/test";
import type { DifferencesAnswer } from "policygraph";

export const findings = (page: Page) => page.locator(".differ .current .difference");
export const moments = (page: Page) => page.locator(".differ-example .moment");
export const summary = (page: Page) => page.locator(".differ .current .sentence");

/** Checks that the page shows the package's answer, and the example of its first finding. */
export async function expectAnswer(page: Page, answer: DifferencesAnswer): Promise<void> {
  const all = [...answer.acts, ...answer.goes];
  expect(all.length).toBeGreaterThan(0);
  await expect(findings(page).locator(".statement")).toHaveText(all.map(({ text }) => text));
  await expect(summary(page)).toContainText(answer.text.slice(0, answer.text.indexOf(". ")));
  await expect(summary(page)).toContainText(/They spend .* in the same situations/);
  await expectExample(page, all[0]);
}

export async function expectExample(page: Page, finding?: DifferencesAnswer["goes"][number]) {
  const steps = finding?.examples.map(({ step }) => new RegExp(`^Step ${step} of `));
  await expect(moments(page)).toHaveText(steps ?? ["a finding"]);
}
