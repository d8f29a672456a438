// The summary, and the answers of a learned graph, on the site.

import { expect } from "@playwright/test";
import { init, PolicyGraph } from "policygraph";
import { drop, open, sentence, table } from "./data-helpers.js";
import { button, test } from "./watch-helpers.js";

test.beforeAll(() => init());

test("a learned graph's rules are brief, with their exact tests one click away", async ({
  page,
}) => {
  const log = table("a,b,c,action", 3000, (row) => {
    const [a, b, c] = [(row * 37) % 101, (row * 53) % 103, (row * 71) % 107];
    return [a, b, c, a + b + c > 150 ? "go" : "stop"];
  });
  const graph = await PolicyGraph.fromTraces(log, { learn: { maxStates: 8 }, workers: 0 });
  const { rules, conclusion } = graph.summary({ maxRules: 4 });
  const rough = rules.find(({ approximate }) => approximate);
  await open(page);
  await drop(page, { "sum.json": graph.save() });
  await expect(page.locator(".ask .size")).toContainText(`${graph.stats.nodes} states`);
  await button(page, "Your rules?").click();
  await expect(sentence(page)).toContainText(conclusion);
  const rows = page.locator("table.summary tbody tr");
  await expect(rows).toHaveCount(rules.length + 1);
  const exact = rows.locator("details").first();
  await expect(exact).toHaveText(`${rough?.label}`, { useInnerText: true });
  await exact.locator("summary").click();
  await expect(exact).toContainText(`Exactly: ${rough?.text}`, { useInnerText: true });

  await page.reload();
  await expect(sentence(page)).toContainText(conclusion);
});

test("Watch's summary fits the first screen", async ({ page }) => {
  await page.goto("./#ask=summary");
  await expect(page.locator("table.summary tbody tr")).toHaveCount(5);
  await expect(page.locator(".card.ask")).toBeInViewport({ ratio: 1 });
});
