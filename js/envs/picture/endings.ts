import type { Source } from "../../core/graph-types.js";
import type { EnvId } from "../features/types.js";

/** All the ways in which an episode can end, since counts do not tell one from another. */
const ENDINGS: Readonly<Record<EnvId, string>> = {
  "CartPole-v1": "falls, runs out of track, or time is up",
  "MountainCar-v0": "reaches the flag, or time is up",
  "LunarLander-v3": "lands, crashes, flies off, or time is up",
};

/** Undefined unless all of a graph's episodes were played in one of these environments. */
export function possibleEndings(sources: readonly Source[]): string | undefined {
  const isOnly = (id: string) => sources.every(({ settings }) => settings.environment === id);
  return sources[0] && Object.entries(ENDINGS).find(([id]) => isOnly(id))?.[1];
}
