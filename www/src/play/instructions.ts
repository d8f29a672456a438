// How to score in a kitchen. Its rules are found by trying each order in the simulator.

import {
  checkLayout,
  type Kitchen,
  type KitchenObject,
  type KitchenObjectInput,
  type KitchenState,
  type Order,
} from "policygraph/overcooked";
import { counted } from "../../../js/ui/words.js";
import { INTERACT, STAY } from "./actions.js";

export interface Instructions {
  /** The steps to the soup that pays most, and what the cook needs help with. */
  readonly recipe: string;
  /** What each soup pays. */
  readonly details: string;
}

const STATIONS = { O: "onions", T: "tomatoes", P: "pots", D: "dishes", S: "hatch" } as const;
const DISPENSERS = { onion: "O", tomato: "T" } as const;
const DIRECTIONS = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
] as const;

type Pose = Pick<KitchenState["players"][number], "position" | "orientation">;

/** Leaves the kitchen at its start. */
export function instructionsFor(kitchen: Kitchen, player: number): Instructions {
  const start = kitchen.reset();
  const reaches = start.players.map((cook) => stationsInReach(kitchen.grid, cook));
  const stations = new Map(reaches.flatMap((reach) => [...reach]));
  const { problems } = checkLayout(kitchen.layout, { oldDynamics: kitchen.oldDynamics });
  const soups = (problems.some(({ fatal }) => fatal) ? [] : start.all_orders)
    .map((order) => ({ order, pay: tryOrder(kitchen, start, stations, order) }))
    .filter(({ pay }) => pay > 0)
    .sort((a, b) => b.pay - a.pay);
  kitchen.reset();

  const [best] = soups;
  if (!best) return { recipe: "No soup that pays can be made in this kitchen.", details: "" };
  const starting = kitchen.oldDynamics ? "" : " start it with empty hands,";
  const recipe = `Put ${contents(best.order)} in a pot,${starting} wait, collect the soup with a dish and serve it at the hatch.`;
  const menu = soups.map(({ order, pay }) => `${counted(pay, "point")} for ${contents(order)}`);
  const needed = [...new Set(best.order.ingredients.map((it) => DISPENSERS[it])), ..."PDS"];
  const beyond = Object.entries(STATIONS)
    .filter(([tile]) => needed.includes(tile) && !reaches[player]?.has(tile))
    .map(([, name]) => `the ${name}`);
  const list = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(beyond);
  return {
    recipe: list ? `${recipe} You cannot reach ${list}, so pass things over a counter.` : recipe,
    details: `A soup pays ${menu.join("; ")}.`,
  };
}

function contents({ ingredients }: Order): string {
  const onions = ingredients.filter((it) => it === "onion").length;
  const tomatoes = ingredients.length - onions;
  const parts = [
    onions > 0 ? counted(onions, "onion") : "",
    tomatoes > 0 ? `${tomatoes} ${tomatoes === 1 ? "tomato" : "tomatoes"}` : "",
  ];
  return parts.filter(Boolean).join(" and ");
}

/** For each kind of tile that a cook can walk up to, a pose that faces one. */
function stationsInReach(grid: readonly string[], cook: Pose): Map<string, Pose> {
  const stations = new Map<string, Pose>();
  // A map's iterator also visits what is added meanwhile.
  const floor = new Map([[String(cook.position), cook.position]]);
  for (const position of floor.values()) {
    for (const orientation of DIRECTIONS) {
      const ahead = [position[0] + orientation[0], position[1] + orientation[1]] as const;
      const tile = grid[ahead[1]]?.[ahead[0]];
      if (tile === " ") floor.set(String(ahead), ahead);
      else if (tile) stations.set(tile, { position, orientation });
    }
  }
  return stations;
}

/** What serving an order pays, or 0 if it cannot be cooked. */
function tryOrder(
  kitchen: Kitchen,
  start: KitchenState,
  stations: ReadonlyMap<string, Pose>,
  { ingredients }: Order,
): number {
  const [pot, hatch] = [stations.get("P"), stations.get("S")];
  if (!pot || !hatch || !ingredients.every((it) => stations.has(DISPENSERS[it]))) return 0;
  let objects: readonly KitchenObject[] = [];
  const interact = (pose: Pose, held: KitchenObjectInput | null) => {
    // Two cooks cannot share a cell, so one who stands there already does the work.
    const there = start.players.findIndex((it) => String(it.position) === String(pose.position));
    const isActing = (player: number) => player === Math.max(0, there);
    const players = start.players.map((cook, player) =>
      isActing(player) ? { ...pose, held_object: held } : cook,
    );
    kitchen.reset({ state: { ...start, players, objects } });
    const { rewards } = kitchen.step(players.map((_, it) => (isActing(it) ? INTERACT : STAY)));
    objects = kitchen.state.objects;
    return rewards.reduce((sum, each) => sum + each);
  };
  for (const name of ingredients) interact(pot, { name });
  interact(pot, null);
  const [soup] = objects;
  if (soup?.name !== "soup" || soup.is_idle || soup._ingredients.length < ingredients.length)
    return 0;
  const { _ingredients, cook_time } = soup;
  return interact(hatch, { name: "soup", _ingredients, cooking_tick: cook_time });
}
