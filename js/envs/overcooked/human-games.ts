import { call } from "../../base/engine.js";
import { loaded } from "../../base/errors.js";
import { CREATE } from "../../base/internal.js";
import { checkSuits } from "../../run/environment.js";
import { Game } from "./game.js";
import { bundledTwin, checkKitchen, type Kitchen } from "./kitchen.js";
import { envSpec } from "./spec.js";

type Recordings = Promise<{ default: { split: string; start: string; actions: string[] }[] }>;

const RECORDINGS: Record<string, () => Recordings> = {
  cramped_room: () => import("../../../data/human-games/cramped_room.json"),
  asymmetric_advantages: () => import("../../../data/human-games/asymmetric_advantages.json"),
  coordination_ring: () => import("../../../data/human-games/coordination_ring.json"),
  forced_coordination: () => import("../../../data/human-games/forced_coordination.json"),
  counter_circuit: () => import("../../../data/human-games/counter_circuit.json"),
};

/**
 * The games that people played in this kitchen for Carroll et al. (NeurIPS 2019), loaded on
 * demand. Only the five classic kitchens have any.
 */
export async function humanGames(env: Kitchen): Promise<Game[]> {
  const name = bundledTwin(checkKitchen("env", env))?.name;
  const load = name === undefined ? undefined : RECORDINGS[name];
  if (name === undefined || !load) return [];
  const kitchen = call((engine) => engine.kitchenSpec(name, {}));
  checkSuits(env, envSpec(kitchen), `each human game in ${name}`);
  const recordings = await loaded(`the human games in ${name}`, load());
  return recordings.default.map((recording, index) => {
    const record = { ...recording, id: `${name}/${index}`, kitchen };
    return Game[CREATE](call((engine) => engine.gameFromRecord(record)));
  });
}
