import { counted } from "../../../canvas/words.js";
import type { KitchenObject, KitchenState, Position } from "../state.js";

const COOKS = ["Blue", "Green", "Orange", "Purple"];

function where([x, y]: Position): string {
  return `column ${x + 1}, row ${y + 1}`;
}

function direction([dx, dy]: Position): string {
  if (dx !== 0) return dx > 0 ? "right" : "left";
  return dy > 0 ? "down" : "up";
}

function nameOf(object: KitchenObject): string {
  if (object.name !== "soup") return object.name === "onion" ? "an onion" : `a ${object.name}`;
  if (object.is_idle) return `a pot with ${counted(object._ingredients.length, "ingredient")}`;
  return object.is_ready ? "a finished soup" : "a cooking soup";
}

/** Where the cooks and things are, in sentences: the `aria-label` for a `KitchenView`'s canvas. */
export function describeKitchen({ players, objects }: KitchenState): string {
  const cooks = players.map(
    ({ position, orientation, held_object: held }, seat) =>
      `${COOKS[seat]} is at ${where(position)}, facing ${direction(orientation)}, ` +
      `holding ${held ? nameOf(held) : "nothing"}.`,
  );
  const things = objects.map(
    (object) => `There is ${nameOf(object)} at ${where(object.position)}.`,
  );
  return [...cooks, ...things].join(" ");
}
