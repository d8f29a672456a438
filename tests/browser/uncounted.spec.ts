import { expect } from "@playwright/test";
import { init, PolicyGraph } from "policygraph";
import { humanGames, Kitchen } from "policygraph/overcooked";
import { test } from "./embed-hosts.js";

await init();
const kitchen = new Kitchen("cramped_room");
const discretizer = kitchen.predicates("D11");
const counted = await PolicyGraph.fromGames(await humanGames(kitchen), { discretizer, player: 0 });
const { nodes, edges } = counted.export("pgeon");
const withoutFrequency = (table: string) => table.replace(/,\w+$/gm, "");
const graph = await PolicyGraph.fromPgeon({
  nodes: withoutFrequency(nodes),
  edges: withoutFrequency(edges),
});

test("no view or answer gives a count that the file did not have", async ({ page, host }) => {
  host.write("graph.json", graph.save());
  await host.open('<policygraph-view src="graph.json"></policygraph-view>');
  const view = page.locator("policygraph-view");
  const press = (name: string) => view.getByRole("button", { name, exact: true }).click();
  await expect(view.locator(".size")).toHaveText(`${graph.stats.nodes} states, without counts`);

  await expect(view.locator("canvas")).toContainText(/Showing \S+% of the decisions/);
  await press("Summary");
  await expect(view.locator("canvas")).toContainText(/% of the steps/);
  await press("Whole graph");
  await view.getByRole("application").press("n");
  await expect(view.locator("canvas")).toContainText(/Seen [\d.]+% of the time/);

  for (const question of ["What will you do?", "When do you", "Why didn’t you"]) {
    await press(question);
    await expect(view.locator(".sentence")).toContainText("% of the time)");
    await expect(view.locator(".sentence")).not.toContainText(/\d times/);
  }
});
