// What the user's code returns, on its way into the engine.

import * as check from "../../base/check.js";
import { stateTerms } from "../../base/state-terms.js";
import type { Action, ActionOrPair, StateInput } from "../../base/vocabulary.js";
import type { ActionList } from "./types.js";

const MAX_ACTIONS = 4096;
const MASK_ENTRIES: readonly unknown[] = [0, 1, false, true, 0n, 1n];
const RESULT = "the result of the discretizer";

export type Terms = ReturnType<typeof stateTerms>;

export function describedTerms(state: unknown): Terms {
  if (typeof state === "number") return stateTerms({ state });
  if (typeof state === "string") return state;
  const expected = 'an object such as { pole: "left" }, or its text';
  return stateTerms(check.object(RESULT, state, expected) as StateInput);
}

/** The actions that an environment takes, as the engine reads them. */
export function offeredActions(actions: ActionList | undefined): Action[] {
  if (actions === undefined) return [];
  const expected = "an array of the actions' names, or how many there are";
  const isCounted = typeof actions === "number";
  const count = isCounted
    ? actionCount("actions", actions)
    : actionCount("actions.length", check.list("actions", actions, expected).length);
  return Array.from({ length: count }, (_, value) => {
    if (isCounted) return { name: String(value), phrase: `choose ${value}` };
    const name = check.text(`actions[${value}]`, actions[value], "an action's name");
    if (actions.indexOf(name) < value) throw check.invalid(`actions[${value}]`, name, "a new name");
    return { name, phrase: `choose ${name}`, value };
  });
}

export function actionCount(name: string, count: unknown): number {
  return check.integer(name, count, 1, MAX_ACTIONS);
}

/** Gymnasium puts it in the info, and PettingZoo in either. */
export function maskOf(observation: unknown, info?: unknown): Uint8Array | undefined {
  const maskIn = (holder: unknown) => Object(holder).action_mask ?? Object(holder).actionMask;
  return checkMask(maskIn(observation) ?? maskIn(info));
}

export function checkMask(mask: unknown): Uint8Array | undefined {
  if (mask === undefined || mask === null) return undefined;
  if (Array.isArray(mask) || ArrayBuffer.isView(mask)) {
    return Uint8Array.from(mask as ArrayLike<unknown>, (entry, action) => {
      // Masks that are added to logits have 0 for a legal action, and would be read backwards.
      if (MASK_ENTRIES.includes(entry)) return Number(entry);
      throw check.invalid(`entry ${action} of the action mask`, entry, "0, 1 or a boolean");
    });
  }
  throw check.invalid("the action mask", mask, "an array with 0 or 1 for each action");
}

/** An action as the engine reads it. */
export function actionText(action: ActionOrPair): string {
  return typeof action === "object" ? JSON.stringify(Array.from(action)) : String(action);
}

/** A continuous action, in an array or a typed one. */
export function isNumberList(value: unknown): value is readonly number[] {
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  return isList && (value as number[]).length > 0 && (value as number[]).every(Number.isFinite);
}
