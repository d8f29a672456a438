import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { init } from "policygraph";
import { Kitchen } from "policygraph/overcooked";
import { instructionsFor } from "../../www/src/play/instructions.js";
import { itemAt, test } from "./watch-helpers.js";

const MOVES = { Top: [0, -1], Bottom: [0, 1], Right: [1, 0], Left: [-1, 0] };

test.beforeAll(() => init());

/** The points that the blue cook gets by doing just what the text says, while the others stand still. */
function follow(text: string, kitchen: Kitchen): number {
  let points = 0;
  const act = (action: string) => {
    const actions = kitchen.state.players.map((_, player) => (player === 0 ? action : "Stay"));
    points += itemAt(kitchen.step(actions).rewards, 0);
  };
  const use = (tile: string) => {
    for (const action of [...routeTo(tile, kitchen), "Interact"]) act(action);
  };
  const [, contents = "", rest = ""] = /Put (.*) in a pot(.*)/s.exec(text) ?? [];
  for (const [, count, kind] of contents.matchAll(/(\d) (onion|tomato)/g)) {
    for (let added = 0; added < Number(count); added++) {
      use(kind === "onion" ? "O" : "T");
      use("P");
    }
  }
  if (rest.includes("start it with empty hands")) use("P");
  while (kitchen.state.objects.some((it) => it.name === "soup" && it.is_cooking)) act("Stay");
  for (const tile of "DPS") use(tile);
  return points;
}

/** The moves that leave the blue cook facing the first tile of a kind, in reading order. */
function routeTo(tile: string, { grid, state }: Kitchen): string[] {
  const row = grid.findIndex((it) => it.includes(tile));
  const goal = String([itemAt(grid, row).indexOf(tile), row]);
  const seen = new Set(state.players.map(({ position }) => String(position)));
  const routes = [{ at: [...itemAt(state.players, 0).position], moves: [] as string[] }];
  for (const { at, moves } of routes) {
    for (const [move, step] of Object.entries(MOVES)) {
      const next = at.map((each, axis) => each + itemAt(step, axis));
      if (String(next) === goal) return [...moves, move];
      if (grid[itemAt(next, 1)]?.[itemAt(next, 0)] !== " " || seen.has(String(next))) continue;
      seen.add(String(next));
      routes.push({ at: next, moves: [...moves, move] });
    }
  }
  throw new Error(`No route to ${tile}`);
}

test("the page's instructions make a soup in Tomato bistro", async ({ page }) => {
  await page.goto("./#page=play&kitchen=tomato_bistro&partner=scripted&episodes=1");
  for (const place of [".instructions", ".faq"]) {
    const text = String(await page.locator(place).textContent());
    expect(follow(text, new Kitchen("tomato_bistro"))).toBe(40);
  }
  await expect(page.locator(".faq")).toContainText(
    "A soup pays 40 points for 1 onion and 2 tomatoes; 20 points for 3 onions.",
  );
});

test("the instructions make the best soup under any orders and rules", () => {
  const order = (...ingredients: string[]) => ({ ingredients });
  const [mixed, onions] = [order("onion", "tomato", "tomato"), order("onion", "onion", "onion")];
  const cases = [
    { keys: { start_all_orders: [order("tomato", "tomato")] }, points: 20 },
    { keys: { start_all_orders: [mixed], old_dynamics: true }, points: 20 },
    { keys: { onion_value: 2, tomato_value: 7, cook_time: 0 }, points: 21 },
    { keys: { start_all_orders: [onions, mixed], recipe_values: [0, 5] }, points: 5 },
    {
      keys: { start_all_orders: [onions, mixed], recipe_values: [5, 50], mixed_soups: false },
      points: 5,
    },
    // No tomatoes, tomatoes that are walled in, and a kitchen for one.
    { keys: { grid: "XXPXX\nO1  X\nX  2X\nXDSXX", onion_value: 2, tomato_value: 7 }, points: 6 },
    { keys: { grid: "TXPXX\nO1  X\nX  2X\nXDSXX", onion_value: 2, tomato_value: 7 }, points: 6 },
    { keys: { grid: "XPX\nT1S\nXDX" }, points: 20 },
  ];
  for (const { keys, points } of cases) {
    const layout = JSON.stringify({ grid: "XXPXX\nO1  T\nX  2X\nXDSXX", ...keys });
    const kitchen = new Kitchen(layout.replace("true", "True").replace("false", "False"));
    expect(follow(instructionsFor(kitchen, 0).recipe, kitchen), layout).toBe(points);
  }
});

test("the instructions say what a cook cannot do alone, or at all", async () => {
  const recipe = (layout: string, player: number) =>
    instructionsFor(new Kitchen(layout), player).recipe;
  expect(recipe("cramped_room", 0)).toBe(
    "Put 3 onions in a pot, wait, collect the soup with a dish and serve it at the hatch.",
  );
  expect(recipe("forced_coordination", 0)).toContain("You cannot reach the onions or the dishes");
  expect(recipe("forced_coordination", 1)).toContain("You cannot reach the pots or the hatch");
  const pantries = await readFile("tests/fixtures/kitchens/two_pantries.layout", "utf8");
  expect(recipe(pantries, 0)).toMatch(
    /^Put 2 onions and 1 tomato.*reach the tomatoes or the hatch/,
  );
  expect(recipe('{"grid": "XPXXXXX\\nO1XXX2S\\nXDXXXXX"}', 0)).toBe(
    "No soup that pays can be made in this kitchen.",
  );
});
