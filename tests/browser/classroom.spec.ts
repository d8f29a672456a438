import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "./watch-helpers.js";

const lesson = readFileSync(new URL("../../docs/classroom.md", import.meta.url), "utf8");

/** Each link, with what the lesson quotes from the page before the next link. */
const views = lesson
  .split("](http://localhost:4173/")
  .slice(1)
  .map((passage) => ({
    link: passage.slice(0, passage.indexOf(")")),
    quotations: passage.match(/(^> .*\n)+/gm)?.map((lines) => lines.replace(/^> /gm, "")) ?? [],
  }));

test.use({ reducedMotion: "reduce" });

test("every link of the lesson opens without a notice, and says what is quoted", async ({
  page,
}) => {
  expect(views.length).toBeGreaterThan(0);
  expect(views).toHaveLength(lesson.split(/\]\([^)]*#/).length - 1);
  const demo = page.locator("#demo");
  for (const { link, quotations } of views) {
    await test.step(link, async () => {
      // A fresh page, so that nothing is left over from the link before.
      await page.goto("about:blank");
      await page.goto(`./${link}`);
      await demo.locator("canvas:visible").first().waitFor();
      // A notice may come as late as the end of the page's work.
      await expect(demo.locator("[aria-busy=true], progress:visible")).toHaveCount(0);
      for (const quotation of quotations) {
        await expect(demo).toContainText(quotation);
      }
      expect(await page.getByRole("alert").allInnerTexts()).toEqual([]);
    });
  }
});
