// Reading the frames of an episode that is being played back.

import type { Action, Vocabulary } from "policygraph";
import type { Ending } from "policygraph/envs";
import type { Game, KitchenState } from "policygraph/overcooked";
import type { KitchenMotion } from "policygraph/views";
import type { Playback } from "./playback.js";

/** One step of an episode. */
export interface Frame<Observation = unknown> {
  readonly state: Observation;
  /** What each player did in this state. Null in the last. */
  readonly actions: readonly number[] | null;
  /** The score before those actions. */
  readonly score: number;
}

/** An episode that has been played. */
export interface Episode<Observation = unknown> {
  /** Its name in a link. */
  readonly id: string | null;
  readonly score: number;
  /** Where episodes can end in several ways. */
  readonly ending?: Ending | undefined;
  /** In a kitchen. */
  readonly game?: Game;
  replay(): readonly Frame<Observation>[];
}

/** How many of the last steps the Whole graph traces. */
export const TRAIL_LENGTH = 24;

/** In milliseconds. At slow speeds a cook walks at this pace and then waits. */
const LONGEST_WALK = 320;

/** The walk that led to the current frame, if the game has just moved one step on. */
export function motionAt(
  frames: readonly Frame<KitchenState>[],
  { step, advanced, stepDuration }: Pick<Playback, "step" | "advanced" | "stepDuration">,
): KitchenMotion | undefined {
  const [before, now] = [frames[step - 1], frames[step]];
  if (!advanced || !before || !now) return undefined;
  const duration = Math.min(stepDuration, LONGEST_WALK);
  return { from: before.state, duration, reward: now.score - before.score };
}

/** Whether a game may start to play without being asked. */
export function allowsMotion(): boolean {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** The step before a cook first moves. People take a while to begin, which would look broken. */
export function firstMove(frames: readonly Frame[]): number {
  // Other environments have no `players`, and start at 0.
  const cooks = (frame?: Frame) => JSON.stringify((frame?.state as KitchenState)?.players);
  return Math.max(0, frames.findIndex((frame) => cooks(frame) !== cooks(frames[0])) - 1);
}

/** What a player did in a frame. Null in the last one. */
export function actionIn(
  frame: Frame | undefined,
  player: number,
  vocabulary: Vocabulary,
): Action | null {
  return vocabulary.actions[frame?.actions?.[player] ?? -1] ?? null;
}
