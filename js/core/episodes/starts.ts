// States of a built-in environment from which to play again.

import { replay } from "../../run/replay.js";
import type { EnvSpec, Recording, StartSpec } from "../../run/specs.js";
import type { Row } from "./types.js";

export interface Start {
  readonly spec: StartSpec;
  /** The JSON of the state in which play begins. */
  readonly state: string;
  /** The return up to there. */
  readonly score: number;
}

/** A recording's state at a step. An environment with features is given those to set. */
export function startAt(env: EnvSpec, recording: Recording, step: number, features?: Row): Start {
  // A state without features has a history, which taking the last step again restores.
  const from = features ? step : Math.max(step - 1, 0);
  const [first, second] = replay<object>(env, recording, { from });
  const frame = from < step ? second : first;
  const state = JSON.stringify({ ...frame?.state, ...features });
  const spec: StartSpec =
    from < step
      ? [JSON.stringify(first?.state), Uint8Array.from(first?.actions ?? [])]
      : [state, new Uint8Array()];
  return { spec, state, score: frame?.score ?? 0 };
}

/** What a log does not show, such as the terrain, is that of one of a seed's episodes. */
export function startFromLog(env: EnvSpec, seed: number, episode: number, features: Row): Start {
  return startAt(env, { played: { seed, episode, actions: new Uint8Array() } }, 0, features);
}
