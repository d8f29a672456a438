// States of a built-in environment from which to play again.

import { replay } from "../../run/replay.js";
import type { EnvSpec, Recording, StartSpec } from "../../run/specs.js";
import type { Frame, Row } from "./types.js";

export interface Start {
  readonly spec: StartSpec;
  /** The JSON of the state in which play begins. */
  readonly state: string;
  /** The return up to there. */
  readonly score: number;
}

/** A recording's state at a step. An environment with features is given those to set. */
export function startAt(env: EnvSpec, recording: Recording, step: number, features?: Row): Start {
  let [previous, frame]: (Frame<object> | undefined)[] = [];
  let steps = 0;
  for (const next of replay<object>(env, recording)) {
    [previous, frame] = [frame, next];
    if (steps++ === step) break;
  }
  const state = JSON.stringify({ ...frame?.state, ...features });
  // Other states have a history, which taking the last step again restores.
  const spec: StartSpec =
    features || !previous
      ? [state, new Uint8Array()]
      : [JSON.stringify(previous.state), Uint8Array.from(previous.actions ?? [])];
  return { spec, state, score: frame?.score ?? 0 };
}

/** What a log does not show, such as the terrain, is that of one of a seed's episodes. */
export function startFromLog(env: EnvSpec, seed: number, episode: number, features: Row): Start {
  return startAt(env, { played: { seed, episode, actions: new Uint8Array() } }, 0, features);
}
