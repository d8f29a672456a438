import type { KitchenObject, KitchenState, Position } from "../../overcooked/state.js";
import type { Subject } from "./subject.js";

/** In the order of the players. */
export const SEATS = ["blue", "green", "orange", "purple"] as const;

const AGENT_TITLES: Record<Subject["agent"], string> = {
  human: "a real person",
  ppo: "PPO agent",
  gail: "GAIL agent",
  "ppo-with-gail": "PPO with GAIL",
  scripted: "scripted",
  random: "random",
};

export function titleOf({ agent, player }: Subject): string {
  return `${capitalised(SEATS[player] ?? "")} cook: ${AGENT_TITLES[agent]}`;
}

function capitalised(text: string): string {
  return text.replace(/^./, (initial) => initial.toUpperCase());
}

/** What the picture of a kitchen shows, for a screen reader. */
export function kitchenText({ players, objects }: KitchenState): string {
  const at = ([x, y]: Position) => `at column ${x + 1}, row ${y + 1}`;
  const named = ({ name }: KitchenObject) => `${name === "onion" ? "an" : "a"} ${name}`;
  return [
    ...players.map(
      ({ position, held_object: held }, seat) =>
        `The ${SEATS[seat]} cook is ${at(position)}, holding ${held ? named(held) : "nothing"}.`,
    ),
    ...objects.map((object) => `There is ${named(object)} ${at(object.position)}.`),
  ].join(" ");
}
