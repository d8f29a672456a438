// The graph that the embedded elements show in tests, and ways to find and change them.

import { expect, type Locator, type Page } from "@playwright/test";
import type { PolicyGraph } from "policygraph";
import { humanStudy, sizeOf } from "./watch-helpers.js";

export const { graph, frames, stateAt } = await humanStudy("cramped_room", "D11", 0);

export const HUMAN_DEMO = '<policygraph-demo agent="human"></policygraph-demo>';
export const VIEW = '<policygraph-view src="graph.json"></policygraph-view>';

export const demoIn = (page: Page) => page.locator("policygraph-demo");
export const viewIn = (page: Page) => page.locator("policygraph-view");
export const stepOf = async (demo: Locator) =>
  Number(await demo.locator(".clock b").first().innerText());

export function setAttributes(element: Locator, attributes: Record<string, string>): Promise<void> {
  return element.evaluate((node, values) => {
    for (const [name, value] of Object.entries(values)) node.setAttribute(name, value);
  }, attributes);
}

export function expectSize(element: Locator, shown: PolicyGraph): Promise<void> {
  return expect(element.locator(".size")).toHaveText(sizeOf(shown));
}
